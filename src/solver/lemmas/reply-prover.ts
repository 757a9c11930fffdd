import type { Board } from '../../board/board.js';
import { Evaluator } from '../../eval/evaluator.js';
import type { Game } from '../../game/game.js';
import { opponent } from '../../game/sides.js';
import { LemmaChecker } from '../../proof/lemmas/checker.js';
import type { Lemma, LemmaReply, Sequel } from '../../proof/lemmas/lemma.js';
import type { Budget } from '../budget.js';
import { FourSearch } from '../fours.js';
import type { Guide } from '../guide.js';
import { SolverBoard } from '../solver-board.js';
import { SolverTable } from '../table.js';
import { Adviser, type Hint } from './adviser.js';
import { Appraiser } from './appraiser.js';
import { Goal, PASS, prune } from './goals.js';
import { LemmaSearch } from './lemma-search.js';
import { Library } from './library.js';
import { TwinBoard } from './twin-board.js';

const FOURS_TABLE_BYTES = 2 ** 20;
/** A reply keeps the work until it has had this much, and later until that has grown so many times. */
const TURNS = { first: 4_000_000, growth: 3 };
/** About 100 bytes each. They are counted after every so many nodes. */
const OPEN_PART = { most: 6_000_000, countEvery: 2_000_000 };

/** What the prover has found, in the order in which a later run must be told it. */
export type Discovery = { readonly lemma: Lemma } | { readonly hint: Hint } | { readonly won: LemmaReply };

/** Proves that the side to move loses, a reply at a time, from the farthest to the nearest. */
export class ReplyProver {
  readonly checker: LemmaChecker;
  /** By reply, the pass included. */
  readonly won = new Map<number, Sequel>();
  private readonly twin: TwinBoard;
  private readonly library: Library;
  private readonly appraiser: Appraiser;
  private readonly adviser: Adviser;
  private readonly search: LemmaSearch;
  private readonly goals = new Map<number, Goal>();
  private needed: readonly number[] | undefined;
  private nodesAtCount = 0;

  /** The board has its weights, and the guide is on it. */
  constructor(
    game: Game,
    board: Board,
    guide: Guide,
    private readonly onDiscovery: (discovery: Discovery) => void,
  ) {
    const solverBoard = new SolverBoard(board);
    solverBoard.start({ position: game.snapshot() });
    solverBoard.attacker ^= 1;
    const checker = new LemmaChecker(game.rule, game.size, opponent(game.toMove));
    checker.board.loadGrid(game.grid());
    const fours = new FourSearch(solverBoard, new SolverTable(FOURS_TABLE_BYTES));
    this.checker = checker;
    this.twin = new TwinBoard(solverBoard, checker, fours);
    this.library = new Library(checker);
    this.appraiser = new Appraiser(this.twin, new Evaluator(board), this.library);
    this.adviser = new Adviser(solverBoard, guide, (hint) => onDiscovery({ hint }));
    this.search = new LemmaSearch(this.twin, this.appraiser, this.adviser, checker, this.library, (lemma) =>
      onDiscovery({ lemma }),
    );
  }

  get budget(): Budget {
    return this.twin.solverBoard.budget;
  }

  /** Of each set of mirror images, one reply. One is open until all of its set are won. */
  get replies(): { readonly count: number; readonly open: readonly number[] } {
    const { twin } = this;
    return { count: twin.distinct(twin.solverBoard.empties()).length, open: twin.distinct(this.openCells) };
  }

  get openCells(): number[] {
    return (this.neededReplies() ?? this.twin.solverBoard.empties()).filter((cell) => !this.won.has(cell));
  }

  /** Takes up what an earlier run found, and says why not if it does not hold. */
  learn(discoveries: Iterable<Discovery>): string | null {
    const { board } = this.checker;
    const [attacks, defences] = [[...board.attacks], [...board.defences]];
    for (const discovery of discoveries) {
      if (!('lemma' in discovery)) board.load(attacks, defences);
      const fault = this.learnOne(discovery);
      if (fault) return fault;
    }
    board.load(attacks, defences);
    return null;
  }

  /** Works for about so many nodes. False if there is nothing left that it can do. */
  advance(nodes: number): boolean {
    const goal = this.nextGoal();
    if (!goal) return false;
    this.twin.fromStart(() => {
      if (!this.goals.has(goal.reply)) this.goals.set(goal.reply, this.appraiser.goalAfter(goal.reply, 1));
      else this.search.workOn(goal, nodes);
    });
    const sequel = this.goals.get(goal.reply)?.sequel;
    if (sequel) {
      this.won.set(goal.reply, sequel);
      this.onDiscovery({ won: { cell: goal.reply, sequel } });
    }
    this.boundMemory();
    return true;
  }

  /** The lemma of the start, once every reply is won. */
  conclusion(): Lemma | undefined {
    const { won } = this;
    const needed = this.neededReplies();
    if (!needed?.every((cell) => won.has(cell))) return undefined;
    const replies = needed.map((cell) => ({ cell, sequel: won.get(cell) as Sequel }));
    return this.twin.lemmaOf({ otherwise: won.get(PASS) as Sequel, replies });
  }

  private learnOne(discovery: Discovery): string | null {
    const { checker } = this;
    if ('hint' in discovery) return this.adviser.remember(discovery.hint) ? null : 'a move cannot be played';
    if ('lemma' in discovery) {
      const fault = checker.check(discovery.lemma);
      if (!fault) this.library.add(discovery.lemma);
      return fault;
    }
    const { cell, sequel } = discovery.won;
    if (cell !== PASS && !checker.board.isEmpty(cell)) return 'a move cannot be played';
    if (cell !== PASS) checker.board.defend(cell);
    this.won.set(cell, sequel);
    return checker.wins(sequel) ? null : 'a reply is not won';
  }

  private neededReplies(): readonly number[] | undefined {
    const otherwise = this.won.get(PASS);
    this.needed ??= otherwise && this.checker.repliesAgainst(otherwise);
    return this.needed;
  }

  private nextGoal(): Goal | undefined {
    if (this.twin.defenderHasFour) return undefined;
    const open = this.neededReplies() ? this.replies.open : [PASS];
    const goals = open.map((cell) => this.goals.get(cell) ?? new Goal(cell));
    return goals
      .filter(({ cost }) => cost < Infinity)
      .sort((a, b) => turnOf(a) - turnOf(b) || this.distanceOf(b.reply) - this.distanceOf(a.reply))[0];
  }

  /** From the nearest of the attacker's stones, squared. */
  private distanceOf(cell: number): number {
    const { board } = this.twin.solverBoard;
    const { x, y } = board.pointOf(cell);
    const stones = this.twin.attacks.map((stone) => board.pointOf(stone));
    return Math.min(board.area, ...stones.map((stone) => (stone.x - x) ** 2 + (stone.y - y) ** 2));
  }

  private boundMemory(): void {
    if (this.budget.nodes < this.nodesAtCount + OPEN_PART.countEvery) return;
    this.nodesAtCount = this.budget.nodes;
    const countAfter = (leastWork: number): number =>
      [...this.goals.values()].reduce((sum, goal) => sum + prune(goal, leastWork), 0);
    if (countAfter(0) <= OPEN_PART.most) return;
    for (let leastWork = 64; countAfter(leastWork) > OPEN_PART.most / 2; ) leastWork *= 2;
  }
}

function turnOf({ work }: Goal): number {
  return Math.max(0, Math.ceil(Math.log(work / TURNS.first) / Math.log(TURNS.growth)));
}
