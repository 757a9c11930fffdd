import type { ExportFormat } from '../../database/export.js';
import type { GameFilter } from '../../database/games.js';
import type { LimitFlags, PositionFlags } from '../common/flags.js';

export interface DbFlags extends PositionFlags {
  readonly db: string;
  readonly json?: boolean;
}

export interface FilterFlags
  extends DbFlags,
    Pick<GameFilter, 'player' | 'side' | 'event' | 'result' | 'limit'> {
  readonly opening?: string;
}

export interface ExportFlags extends FilterFlags {
  readonly to: ExportFormat;
  readonly out: string;
  readonly force?: boolean;
}

export interface DeepenFlags extends DbFlags, Omit<LimitFlags, 'db'> {
  readonly lines: number;
  readonly positions?: number;
  readonly for?: number;
}
