import type { Repertoire } from '../../database/explorer.js';
import type { ExportFormat } from '../../database/export.js';
import type { GameFilter } from '../../database/game-filter.js';
import type { LimitFlags, PositionFlags } from '../common/flags.js';

export interface DbFlags extends PositionFlags {
  readonly db: string;
  readonly json?: boolean;
}

export type QueryFlags = DbFlags & Repertoire;

export interface FilterFlags extends QueryFlags, Pick<GameFilter, 'result' | 'limit'> {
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

export interface RemoveFlags extends FilterFlags {
  readonly import?: number;
}

export interface NoteFlags extends DbFlags {
  readonly comment: string;
}
