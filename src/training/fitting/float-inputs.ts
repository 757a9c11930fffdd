import { MAX_CELLS } from '../../kernels/layout.js';
import { GROUP, MAX_LINKS } from '../../kernels/shape.js';
import type { Points } from '../../network/graph.js';
import { type Example, LIST_NAMES, type ListName } from './examples.js';
import type { FloatMemory, Words } from './float-memory.js';

/** Of the longest list: that of the links, or of the segments. */
const LIST_WORDS = Math.max(2 * MAX_LINKS, 8 * MAX_CELLS);

/** The example in hand, with its lists where the kernels can read them. */
export class FloatInputs {
  example!: Example;
  readonly lists: Readonly<Record<ListName, Words>>;
  readonly goals: Words;
  /** How much of a feature map is in use. */
  readonly bytes: Record<Points, number> = { board: 0, forcing: 0 };

  constructor(private readonly memory: FloatMemory) {
    this.lists = Object.fromEntries(LIST_NAMES.map((name) => [name, memory.words(LIST_WORDS)])) as Record<
      ListName,
      Words
    >;
    this.goals = memory.words(2);
  }

  load(example: Example): void {
    this.example = example;
    for (const name of LIST_NAMES) this.lists[name].set(example[name]);
    this.goals[0] = example.ownGoal;
    this.goals[1] = example.enemyGoal;
    this.bytes.board = this.memory.kernels.sizeGrid(example.size.width, example.size.height);
    this.bytes.forcing = (1 + this.pairsIn('forcingPoints')) * GROUP * 4;
  }

  pairsIn(name: ListName): number {
    return this.example[name].length / 2;
  }
}
