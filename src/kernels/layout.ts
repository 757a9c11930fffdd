// The kernels' memory, as byte addresses. Its size is fixed, because growth would detach the views on it.
import { GROUP, HIDDEN, INPUTS, LANES, MAX_FORCING, MAX_GROUPS, MAX_LINKS, RAY_REACH } from './shape.js';

/** A cell is `y * width + x`. This leaves room to read a whole vector past the last of 59 by 59. */
export const MAX_CELLS = 3584;
export const NO_CELL = MAX_CELLS - 1;
/** How many moves can be made, and not yet undone, after a position is loaded. */
export const MAX_PLY = 512;

/** A move's rank is its policy score, above this many bits of cell. */
export const RANK_SHIFT = 12;
export const TOP_RANK = 0x3fffffff;
export const NO_RANK = -0x40000000;

// A frame is the state of one ply. These are the words of it that TypeScript reads.
export const FRAME_WORDS = 32;
export const FRAME_KEY_LOW = 0;
export const FRAME_KEY_HIGH = 1;
export const FRAME_SIDE = 2;
export const FRAME_STONES_LEFT = 3;
export const FRAME_CAPTURED = 4;
export const FRAME_STONES = 6;
export const FRAME_WINNER = 7;
export const FRAME_LAST = 10;
export const FRAME_THREATS = 16;
export const FRAME_PRESSURE = 17;
export const FRAME_COMPLETE = 18;
export const FRAME_MOVES = 19;

export const FRAMES = 1024;
/** For each ply, both sides' accumulators. */
export const ACCUMULATORS = FRAMES + (MAX_PLY + 8) * FRAME_WORDS * 4;
export const ACTIVATIONS = ACCUMULATORS + (MAX_PLY + 8) * LANES * 4;
/** The units of a small layer: the glance's, the second of the main head, or what the forcing points add to its first. */
export const UNITS = ACTIVATIONS + INPUTS * 2;
export const QUERY = UNITS + HIDDEN * 2;

/** A byte for each cell: 0 is empty, 1 the first side's stone, 2 the second's. */
export const STONES = QUERY + GROUP * 2;
/** Every row, column and diagonal, two bits to a point, with walls between the lines. */
export const LINES = STONES + MAX_CELLS;
export const LINES_BYTES = 4608;
/** For each cell, its four 16-bit places in LINES. */
export const PLACES = LINES + LINES_BYTES;
/** For each cell, `y * 128 + x`, so that a difference tells the offset. */
export const COORDINATES = PLACES + MAX_CELLS * 8;
/** For each cell, where its features lie in a feature map of the network. */
export const GRID_PLACES = COORDINATES + MAX_CELLS * 2;
/** The distance class of each difference of COORDINATES. */
export const DISTANCE_CLASSES = GRID_PLACES + MAX_CELLS * 4;

/** The capture plane's points follow the row plane's. Each has eight 4-bit patterns, then two codes. */
export const POINTS = DISTANCE_CLASSES + 128 * 128;
/** For each point, a byte of flags for each side. */
export const FLAGS = POINTS + 2 * MAX_CELLS * 8;

/** For each plane and each half of a window, what both sides see in its five points. */
export const HALVES = FLAGS + 2 * MAX_CELLS * 2;
/** For each plane and side, the pattern that two halves make. */
export const PATTERNS = HALVES + 4 * 1024 * 4;
/** The code of any four patterns. */
export const CODE_TABLE = PATTERNS + 4 * 128 * 128;
/** For each side, the flags of each code. */
export const FLAG_TABLE = CODE_TABLE + 65536 * 2;
export const FLAG_TABLE_SIDE = 4416;

/** For each side and each two halves, a byte for each point that the centre may link to. */
export const PAIR_TABLE = FLAG_TABLE + 2 * FLAG_TABLE_SIDE;
export const SQUEEZES = PAIR_TABLE + 2 * 128 * 128 * 8;
/** For each length of segment, and each side of its centre: what the fields there add to its row. */
export const SEGMENT_HALVES = SQUEEZES + 256 * 16;

/** For each cell, a 16-bit bonus that the search adds to the policy: both sides' free moves, then their defences. */
export const HISTORY = SEGMENT_HALVES + 4 * 256 * 4;
export const HISTORY_TABLES = 4;

// The network has a view of the board for each side to move: see assembly/views.ts.
export const MAX_ROWS = 68;
export const GRID_CELLS = MAX_ROWS * (MAX_ROWS + RAY_REACH);
// A view has a feature map for each group: the features on a grid with margins, each row's sums and peaks, and for each cell
// what the grid now holds of it: a signal and a feature from its codes, its gates, and the rows of its four segments.
export const MAP_ROW_SUMS = GRID_CELLS * GROUP * 2;
export const MAP_ROW_PEAKS = MAP_ROW_SUMS + MAX_ROWS * GROUP * 2;
export const MAP_SOURCES = MAP_ROW_PEAKS + MAX_ROWS * GROUP * 2;
export const MAP_GATES = MAP_SOURCES + MAX_CELLS * GROUP * 4;
export const MAP_SEGMENTS = MAP_GATES + MAX_CELLS * 4;
export const MAP_BYTES = MAP_SEGMENTS + MAX_CELLS * 8;
export const VIEW_HIDDEN = 64;
export const VIEW_STONES = VIEW_HIDDEN + HIDDEN * 2;
export const VIEW_POINTS = VIEW_STONES + MAX_CELLS;
export const VIEW_FORCING_CELLS = VIEW_POINTS + 2 * MAX_CELLS * 4;
export const VIEW_FORCING_FEATURES = VIEW_FORCING_CELLS + MAX_CELLS * 2;
export const VIEW_MAPS = VIEW_FORCING_FEATURES + (MAX_FORCING + 1) * GROUP * 2;
export const VIEW_BYTES = VIEW_MAPS + MAX_GROUPS * MAP_BYTES;
export const VIEWS = (HISTORY + HISTORY_TABLES * MAX_CELLS * 2 + 63) & ~63;
export const VALUE_CACHE = VIEWS + 2 * VIEW_BYTES;
export const VALUE_CACHE_ENTRIES = 1 << 15;

// See assembly/match-cache.ts. A larger ring is no faster.
export const MATCH_INDEX = VALUE_CACHE + VALUE_CACHE_ENTRIES * 8;
export const MATCH_INDEX_ENTRIES = 1 << 14;
export const MATCH_RING = MATCH_INDEX + MATCH_INDEX_ENTRIES * 4;
export const MATCH_RING_BYTES = 1 << 19;

// Scratch for the forcing points: see assembly/links.ts. The first two are by cell, and are left as zeros.
export const FORCING_SIGNALS = MATCH_RING + MATCH_RING_BYTES;
export const FORCING_MATCHES = FORCING_SIGNALS + MAX_CELLS * GROUP * 2;
export const LINK_LINES = FORCING_MATCHES + MAX_CELLS * 2;
export const LINKS = LINK_LINES + (MAX_FORCING + 1) * 16;
export const FAR_CELLS = LINKS + MAX_LINKS * 4;

/** Lists of 16-bit cells: the answer to a query, and the kernels' own scratch. */
export const FOUND = FAR_CELLS + MAX_LINKS * 2;
export const SCRATCH = FOUND + MAX_CELLS * 2;
export const THREAT_POINTS = SCRATCH + MAX_CELLS * 2;
export const WINDOWS = THREAT_POINTS + MAX_CELLS * 4;
export const MAX_WINDOWS = 4096;
/** For the trainer: pairs of a point's place in the grid and a row of weights. */
export const ROW_LIST = WINDOWS + MAX_WINDOWS * 4;

export const STONE_LOG = ROW_LIST + MAX_CELLS * 16;
export const POINT_LOG = STONE_LOG + 32 * MAX_PLY * 4;
/** For each ply, the cells to try and then their ranks. The odd size spreads the plies over the cache. */
export const MOVE_LISTS = POINT_LOG + 65536 * 16;
export const MOVE_LIST_BYTES = MAX_CELLS * 6 + 320;

/** As network/placement.ts lays them out. Aligned, so that a row of weights lies in one line of the cache. */
export const WEIGHTS = (MOVE_LISTS + (MAX_PLY + 8) * MOVE_LIST_BYTES + 63) & ~63;
export const WEIGHTS_BYTES = 10 << 20;

export const MEMORY_BYTES = WEIGHTS + WEIGHTS_BYTES;
