import { InputError } from './errors.js';
import { centreOf, checkSize } from './geometry.js';
import type { Grid } from './grid.js';
import { isStuck, whyIllegal, whyShapeIllegal } from './legality.js';
import {
  type Coords,
  formatMove,
  formatPoint,
  formatSize,
  moveFrom,
  pointFrom,
  splitMoves,
} from './notation.js';
import { restrictionsAfter } from './opening.js';
import { stonesOf, winningRowsOf } from './rows.js';
import { type Ban, renjuBan } from './shapes.js';
import { opponent } from './sides.js';
import { afterPass, afterStone, EMPTY_SETUP, type State, stateFrom } from './state.js';
import type { BySide, Move, Point, Position, Result, Rule, Setup, Side, Size, Snapshot } from './types.js';

/** The referee. A `Game` never changes: `play` returns the next one, and `previous` takes a move back. */
export class Game {
  /** Moves since the start or the setup. */
  readonly moveCount: number;
  private readonly state: State;

  private constructor(
    readonly rule: Rule,
    readonly setup: Setup | undefined,
    state: State,
    /** How this game's points are written, in text that it reads and in its errors. */
    readonly coords: Coords | undefined,
    readonly previous: Game | null = null,
    readonly lastMove: Move | null = null,
  ) {
    const isDrawn = !state.result && isStuck(rule, state);
    this.state = isDrawn ? { ...state, result: { winner: null, reason: 'full' } } : state;
    this.moveCount = previous ? previous.moveCount + 1 : 0;
  }

  static start(rule: Rule, size: Size = rule.size, setup?: Setup, coords?: Coords): Game {
    return new Game(rule, setup, stateFrom(rule, checkSize(size), setup ?? EMPTY_SETUP, coords), coords);
  }

  static replay({ rule, size, setup, moves }: Position, coords?: Coords): Game {
    return Game.start(rule, size, setup, coords).playAll(moves);
  }

  get size(): Size {
    return this.state.grid.size;
  }

  get toMove(): Side {
    return this.state.toMove;
  }

  /** Stones still to place in this turn: 1, or 2 at the start of a Connect6 turn. */
  get stonesLeft(): number {
    return this.state.stonesLeft;
  }

  /** Stones taken by each side. */
  get captured(): BySide<number> {
    return this.state.captured;
  }

  /** The stones that the last move took off the board. */
  get removed(): readonly Point[] {
    return this.state.removed;
  }

  /** Boat: the opponent has a five, which wins unless this move breaks it. */
  get fiveToBreak(): boolean {
    return this.state.fiveToBreak;
  }

  /** Null while the game goes on. */
  get result(): Result | null {
    return this.state.result;
  }

  get moves(): Move[] {
    const moves: Move[] = [];
    for (let game: Game | null = this; game?.lastMove; game = game.previous) moves.push(game.lastMove);
    return moves.reverse();
  }

  get position(): Position {
    const { rule, size, setup, moves } = this;
    return setup ? { rule, size, setup, moves } : { rule, size, moves };
  }

  /** Whose stone is on a point, or null. */
  at(point: Point | string): Side | null {
    const content = this.state.grid.at(pointFrom(point, this.size, this.coords));
    return content === 'first' || content === 'second' ? content : null;
  }

  /** A side's stones on the board, row by row from the top. */
  stones(side: Side): Point[] {
    return this.state.grid.pointsWith(side);
  }

  /** The stones of the rows that won, if any did. */
  winningStones(): Point[] {
    const winner = this.result?.winner;
    return winner ? winningRowsOf(this.state.grid, this.rule, winner).flatMap(stonesOf) : [];
  }

  /** The rule that a move breaks, or null. A point under Renju's bans is legal, and loses: see `ban`. */
  whyIllegal(move: Move | string): string | null {
    return whyIllegal(this.rule, this.state, moveFrom(move, this.size, this.coords));
  }

  /** Why the side to move would lose by playing here under Renju's bans, or null. */
  ban(move: Move | string): Ban | null {
    const { grid, toMove } = this.state;
    const point = moveFrom(move, this.size, this.coords);
    return point !== 'pass' && grid.at(point) === 'empty' ? renjuBan(grid, this.rule, point, toMove) : null;
  }

  /** Whether a move is legal and not banned. */
  allows(move: Move | string): boolean {
    return !this.whyIllegal(move) && !this.ban(move);
  }

  /** Every point that the game `allows`. */
  legalPoints(): Point[] {
    return this.state.grid.pointsWith('empty').filter((point) => this.allows(point));
  }

  /** Empty points barred to the side to move for the shape they make. The opening rule's are not among them. */
  forbidden(): Point[] {
    if (this.result) return [];
    const empty = this.state.grid.pointsWith('empty');
    return empty.filter((point) => this.ban(point) || whyShapeIllegal(this.rule, this.state, point));
  }

  /** What the opening rule asks of the next stone, in words. Empty when it asks nothing. */
  restrictions(): string[] {
    const { played, grid } = this.state;
    return restrictionsAfter(played, this.rule.opening, grid).map(({ text }) => text);
  }

  /** Throws an `InputError` that names the move and the rule that it breaks. */
  play(given: Move | string, coords: Coords | undefined = this.coords): Game {
    const move = moveFrom(given, this.size, coords);
    const fault = this.whyIllegal(move);
    if (fault) {
      const name = formatMove(move, this.size, coords);
      const message = `move ${this.moveCount + 1}, ${name}: ${fault}${this.centreHint(name, coords)}`;
      throw new InputError(message, this.result ? 'game-over' : 'illegal-move');
    }
    const { rule, state } = this;
    const next = move === 'pass' ? afterPass(state, this.lastMove === 'pass') : afterStone(rule, state, move);
    return new Game(rule, this.setup, next, this.coords, this, move);
  }

  playAll(moves: string | readonly (Move | string)[], coords?: Coords): Game {
    const list = typeof moves === 'string' ? splitMoves(moves) : moves;
    if (!Array.isArray(list)) throw new InputError('moves: give a list of points, or one string');
    return list.reduce((game: Game, move) => game.play(move, coords), this);
  }

  /** The board as it stands, with its history forgotten. */
  toSetup(): Setup {
    const { toMove, captured, stonesLeft } = this;
    return { first: this.stones('first'), second: this.stones('second'), toMove, captured, stonesLeft };
  }

  /** For `JSON.stringify`: the position, with its points by name, as the library takes it back. */
  toJSON(): object {
    const { rule, size, coords, setup, moves } = this;
    const names = (list: readonly Move[]): string[] => list.map((move) => formatMove(move, size, coords));
    const stones = setup && { ...setup, first: names(setup.first), second: names(setup.second) };
    return { rule: rule.name, size: formatSize(size), coords, setup: stones, moves: names(moves) };
  }

  /** The same board with a whole turn for the other side, in any rule: it shows what that side threatens. */
  skipTurn(): Game {
    const setup = { ...this.toSetup(), toMove: opponent(this.toMove), stonesLeft: this.rule.stonesPerTurn };
    return Game.start(this.rule, this.size, setup, this.coords);
  }

  snapshot(): Snapshot {
    const { rule, size, toMove, stonesLeft, captured } = this;
    const recent = [this.lastMove, this.previous?.lastMove].filter(
      (move): move is Point => !!move && move !== 'pass',
    );
    return { rule, size, cells: this.state.grid.cells.slice(), toMove, stonesLeft, captured, recent };
  }

  /** A copy of the stones, for questions that the referee does not answer itself. */
  grid(): Grid {
    return this.state.grid.copy();
  }

  /** Says where the centre is to someone who missed it, perhaps by counting columns without an i. */
  private centreHint(name: string, coords?: Coords): string {
    const { size, state } = this;
    if (state.played > 0 || this.restrictions().length === 0) return '';
    const centre = centreOf(size);
    const skipsI = name === formatPoint(centre, size, 'go');
    return `, ${formatPoint(centre, size, coords)}${skipsI ? ' (if your columns skip i, use --coords go)' : ''}`;
  }
}
