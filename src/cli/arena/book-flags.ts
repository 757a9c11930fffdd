import type { GameFlags, LimitFlags, PositionFlags } from '../common/flags.js';

export interface BookFlags extends PositionFlags {
  readonly file?: string;
  readonly json?: boolean;
}

export interface BuildFlags extends BookFlags, LimitFlags {
  readonly file: string;
  readonly positions: number;
  readonly lines: number;
  readonly avoid?: readonly string[];
}

export interface OpeningsFlags extends GameFlags {
  readonly count: number;
  readonly stones?: readonly number[];
  readonly nodes: number;
  readonly seed?: number;
  readonly avoid?: readonly string[];
  readonly out?: string;
}
