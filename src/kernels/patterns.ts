// The words that the kernels and TypeScript share. Both compilers read this file.

// A row pattern is what a stone would make along one line if it were played on a point.
export const DEAD = 0;
/** Too long to win. */
export const OVERLINE = 1;
export const CLOSED_ONE = 2;
export const OPEN_ONE = 3;
export const CLOSED_TWO = 4;
/** The three open twos differ in how many points would make an open three: up to two, three, four. */
export const NARROW_TWO = 5;
export const OPEN_TWO = 6;
export const WIDE_TWO = 7;
export const CLOSED_THREE = 8;
/** A closed three with more than two ways to a four. */
export const ROOMY_THREE = 9;
export const OPEN_THREE = 10;
/** An open three with two ways to an open four. */
export const WIDE_THREE = 11;
/** A four that one stone stops. In Caro there can be several such stones. */
export const CLOSED_FOUR = 12;
/** Two fours on one line, such as `X.XXX.X`. */
export const TWO_FOURS = 13;
export const STRAIGHT_FOUR = 14;
export const WINNING_ROW = 15;
export const ROW_PATTERNS = 16;

// Connect6 counts the stones in the fullest six-point window. It shares the patterns up to OPEN_ONE.
/** This and the next two: two stones in one, two, or more windows. */
export const SIX_TWO = 4;
/** This and the next two: three stones, likewise. */
export const SIX_THREE = 7;
/** This and the next: four stones in one window or more, which one stone blocks. */
export const SIX_FOUR = 10;
/** Four stones that take two to block. */
export const SIX_OPEN_FOUR = 12;
export const SIX_FIVE = 13;
export const SIX_OPEN_FIVE = 14;

// A capture pattern is what the same stone would do to pairs along one line.
export const NO_PAIR = 0;
/** Makes a pair with both ends empty. */
export const LOOSE_PAIR = 1;
/** Makes a pair that the opponent can take. */
export const EXPOSED_PAIR = 2;
/** Makes a pair between two enemy stones. */
export const WEDGED_PAIR = 3;
export const ATTACKS_PAIR = 4;
export const ATTACKS_PAIRS = 5;
export const TAKES_TWO = 6;
export const TAKES_THREE = 7;
export const TAKES_BOTH_WAYS = 8;

// A code numbers a point's four patterns, whatever their order. Capture codes follow the row codes.
export const ROW_CODES = 3876;
export const CAPTURE_CODES = 495;
export const CODES = ROW_CODES + CAPTURE_CODES;
/** In place of the row code of the side whose stone is on a point. The other side's is 0. */
export const STONE_CODE = CODES;
/** Codes below this have nothing better than a lone stone in any line. */
export const QUIET_CODES = 35;

// Flags sum up a code for the first side. The second side's are 8 bits higher.
/** Near enough to other stones to be worth searching. */
export const LIVE = 1;
/** An open three. In Connect6, three stones in a window. */
export const MAKES_THREE = 2;
/** Any four. In Connect6, four or more stones in a window. */
export const MAKES_FOUR = 4;
/** A four with an open two or better across it. In Connect6, threats that take two stones to block. */
export const STRONG_FOUR = 8;
/** Two open threes. For a side under Renju's bans, any shape that may be banned. */
export const FORK = 16;
export const FOUR_THREE = 32;
/** A straight four or two fours. In Connect6, five stones in a window. */
export const OPEN_FOUR = 64;
export const WINS = 128;
export const ATTACKS = 1 << 16;
export const TAKES = 2 << 16;
/** Takes more than two stones. */
export const TAKES_MANY = 4 << 16;
export const WEDGED = 8 << 16;
/** Every flag of the first side. */
export const SIDE_FLAGS = 0xff00ff;

// How hard the opponent presses the side to move.
export const CALM = 0;
/** A quiet move would lose to an open four or a four-three; in Connect6, one of two stones must block. */
export const THREATENED = 1;
/** The opponent would win on its next turn. */
export const FORCED = 2;

/** The score of a game that is won. Each stone still to be played takes one off. */
export const WIN = 30000;
export const UNDECIDED = 32767;

// A rule's traits, as bits.
/** For the first side; the next bit is for the second. */
export const OVERLINE_WINS = 1;
export const CLOSED_FIVE_FAILS = 4;
export const RENJU_BANS = 8;
export const NO_DOUBLE_THREE = 16;
export const NO_DOUBLE_FOUR = 32;
export const SIX_IN_A_ROW = 64;
export const WEDGE_VANISHES = 128;
export const WEDGE_ILLEGAL = 256;
export const BREAKABLE_FIVE = 512;
/** The traits under which some empty points may not be played. */
export const BARRING_TRAITS = RENJU_BANS | NO_DOUBLE_THREE | NO_DOUBLE_FOUR | WEDGE_ILLEGAL;
