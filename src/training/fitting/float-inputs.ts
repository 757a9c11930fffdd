import { MAX_CELLS } from '../../kernels/layout.js';
import type { Source } from '../../network/graph.js';
import type { Example } from './examples.js';
import type { FloatMemory, Words } from './float-memory.js';

interface RowList {
  readonly pairs: Words;
  count: number;
}

/** The example in hand, with its lists where the kernels can read them. */
export class FloatInputs {
  example!: Example;
  readonly lists: Readonly<Record<Source, RowList>>;
  readonly goals: Words;
  readonly places: Words;
  private readonly sources: readonly Source[];

  constructor(private readonly memory: FloatMemory) {
    const list = (): RowList => ({ pairs: memory.words(8 * MAX_CELLS), count: 0 });
    this.lists = { ownCodes: list(), enemyCodes: list(), segments: list() };
    this.sources = Object.keys(this.lists) as Source[];
    this.goals = memory.words(2);
    this.places = memory.words(MAX_CELLS);
  }

  load(example: Example): void {
    this.example = example;
    for (const source of this.sources) {
      this.lists[source].pairs.set(example[source]);
      this.lists[source].count = example[source].length / 2;
    }
    this.goals[0] = example.ownGoal;
    this.goals[1] = example.enemyGoal;
    this.places.set(example.places);
    this.memory.kernels.sizeMaps(example.size.width, example.size.height);
  }
}
