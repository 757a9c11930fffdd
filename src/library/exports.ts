/** What the library's entries for Node and for browsers have in common. */

export type { NamedPuzzle } from '../coach/puzzle.js';
export type { SolveProgress } from '../engine/solving/solve-types.js';
export type { Limits, ReviewProgress, ScoreKind } from '../engine/types.js';
export { type ErrorCode, InputError } from '../game/errors.js';
export type { Game } from '../game/game.js';
export { RULE_NAMES } from '../game/rules.js';
export type { Side } from '../game/types.js';
export type { Verdict } from '../game/verdict.js';
export type { LiveGame } from '../play/live-game.js';
export type { NamedReview } from '../review/model.js';
export { type FileOptions, readGame, verify, writeGame } from './files.js';
export type { Tessera } from './library.js';
export { type LiveGameOptions, resumeGame, saveGame, startGame } from './live-games.js';
export type {
  NamedAnalysis,
  NamedDecision,
  NamedFinding,
  NamedFourth,
  NamedLine,
  NamedSolution,
} from './named.js';
export type {
  AnalysisOptions,
  DecideOptions,
  ReviewOptions,
  SearchOptions,
  SolvingOptions,
} from './options.js';
export { judge, type MoveList, type PositionInput, toGame } from './positions.js';
