import type { EngineSpec } from '../../arena/players/entrants.js';
import type { SprtBounds } from '../../arena/statistics.js';
import type { GameFlags, LimitFlags } from '../common/flags.js';

export interface MatchFlags extends GameFlags, LimitFlags {
  readonly engine?: readonly EngineSpec[];
  readonly games?: number;
  readonly gauntlet?: boolean;
  readonly concurrency?: number;
  readonly gameTime?: number;
  readonly increment?: number;
  readonly tolerance: number;
  readonly memory?: number;
  readonly strictMemory?: boolean;
  readonly info?: EngineSpec['info'];
  readonly openings?: string;
  readonly randomOpening?: number;
  readonly drawAfter?: number;
  readonly excuse?: readonly string[];
  readonly sprt?: SprtBounds;
  readonly state?: string;
  readonly allowChanges?: boolean;
  readonly save?: string;
  readonly log?: string;
  readonly queue?: string;
  readonly json?: boolean;
}
