/** The side that opens is `first`: Black in Gomoku, White in Pente. */
export type Side = 'first' | 'second';

export type BySide<T> = Readonly<Record<Side, T>>;

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Counted from 0 at the top left. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export type Move = Point | 'pass';

export interface Captures {
  /** How many enemy stones in a row one stone can close and take. */
  readonly lengths: readonly number[];
  /** Stones to take for a win. */
  readonly goal: number;
  /** Completing one's own pair between two enemy stones: `safe`, it `vanishes` (Poof), or `illegal`. */
  readonly intoCapture: 'safe' | 'vanishes' | 'illegal';
  /** Boat's ending: a five that a capture could break must survive the reply. */
  readonly breakableFive: boolean;
}

/** The side to take, or a third way: Swap2's two added stones, or Taraguchi's offers. */
export type SwapChoice = Side | 'add' | 'offer';

/** A step of an opening rule. `by` is the side that the player who takes it holds at that moment. */
export type OpeningStep =
  /** `square` is the side of the central square that holds the stone on this branch alone. */
  | { readonly kind: 'place'; readonly by: Side; readonly stones: number; readonly square?: number }
  /** The player takes either side or, `instead`, other steps in place of all that follow. */
  | {
      readonly kind: 'swap';
      readonly by: Side;
      readonly instead?: { readonly choice: 'add' | 'offer'; readonly steps: readonly OpeningStep[] };
    }
  | { readonly kind: 'declare'; readonly by: Side; readonly most: number }
  /** As many as were declared, unless `stones` says otherwise. */
  | { readonly kind: 'offer'; readonly by: Side; readonly stones?: number }
  | { readonly kind: 'keep'; readonly by: Side };

export interface Opening {
  /** The first stone is on the centre (under the `d` swap, either of the first side's two stones). */
  readonly centre: boolean;
  /** Where the first side's second stone may go. */
  readonly secondStone: 'anywhere' | 'tournament' | 'g';
  /** For each of the first stones, the side of the central square that must hold it. */
  readonly squares?: readonly number[];
  /** What the steps are called. */
  readonly swap: 'none' | 'swap2' | 'd' | 'rif' | 'yamaguchi' | 'soosyrv' | 'taraguchi';
  /** Who places the first stones, and how the players get their colours. Empty if they simply take turns. */
  readonly steps: readonly OpeningStep[];
}

/** A game as plain data. Code asks for a property, never for a rule's name. */
export interface Rule {
  /** The full name with its options, such as `ninuki+overline`. */
  readonly name: string;
  readonly size: Size;
  readonly colours: BySide<'black' | 'white'>;
  readonly rowLength: 5 | 6;
  readonly overlineWins: BySide<boolean>;
  /** Caro: a row of exactly five does not win when enemy stones close both ends. */
  readonly closedFiveFails: boolean;
  /** Renju: the first side loses by an overline, a double four or a double three, tested recursively. */
  readonly renjuBans: boolean;
  /** Forks that are illegal for both sides, unless the move wins or blocks a five. Not recursive. */
  readonly illegalForks: { readonly doubleThree: boolean; readonly doubleFour: boolean };
  readonly passes: boolean;
  readonly captures: Captures | null;
  /** After the game's lone first stone. */
  readonly stonesPerTurn: 1 | 2;
  readonly opening: Opening;
  /** Ninuki's scoring of rounds. */
  readonly points: boolean;
}

/** Stones placed before the moves, in no order. */
export interface Setup {
  readonly first: readonly Point[];
  readonly second: readonly Point[];
  readonly toMove: Side;
  /** Stones taken by each side. */
  readonly captured: BySide<number>;
  /** Connect6. By default a turn is half played when both sides have as many stones. */
  readonly stonesLeft?: number;
}

export interface Result {
  /** Null for a draw. */
  readonly winner: Side | null;
  readonly reason: 'five' | 'six' | 'captures' | 'forbidden' | 'full' | 'passes';
}

/** How a game got where it is, as plain data that can cross a thread or be stored. */
export interface Position {
  readonly rule: Rule;
  readonly size: Size;
  readonly setup?: Setup;
  readonly moves: readonly Move[];
}

/** What stands on the board now, as plain data: all that the fast code needs, with no replay. */
export interface Snapshot {
  readonly rule: Rule;
  readonly size: Size;
  /** Row by row from the top: 0 is empty, 1 the first side's stone, 2 the second's. */
  readonly cells: Uint8Array;
  readonly toMove: Side;
  /** Stones that the side to move still places in this turn: 1, or 2 at the start of a Connect6 turn. */
  readonly stonesLeft: number;
  readonly captured: BySide<number>;
  /** The last two stones played, the latest first. Fewer when the order is unknown. */
  readonly recent: readonly Point[];
}
