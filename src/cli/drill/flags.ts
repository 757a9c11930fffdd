import type { Side } from '../../game/types.js';
import type { PositionFlags } from '../common/flags.js';
import type { JobFlags } from '../common/jobs.js';

export const DEFAULT_PROGRESS = 'tessera-drill.json';
export const DEFAULT_GAMES = 10;

export interface DrillFlags extends PositionFlags, JobFlags {
  readonly limit?: number;
  readonly player?: string;
  readonly side?: Side | 'black' | 'white';
  readonly all?: boolean;
  readonly list?: boolean;
  readonly json?: boolean;
  readonly progress: string;
}

export function onlyLists({ list, json }: DrillFlags): boolean {
  return Boolean(list || json);
}
