import type { Rule } from '../game/types.js';
import type { SomeMargins } from '../search/margins.js';

/** What a manager, or the settings file, has asked of the brain. */
export interface Settings {
  readonly rule?: Rule;
  readonly turnMs?: number;
  /** 0 for no limit. */
  readonly matchMs?: number;
  readonly incrementMs?: number;
  readonly depth?: number;
  readonly nodes?: number;
  readonly threads?: number;
  /** The table's size, in MB. */
  readonly hash?: number;
  /** For the whole process, in MB. */
  readonly memory?: number;
  readonly weights?: string;
  readonly margins?: SomeMargins;
  /** As in `play`; full strength by default. */
  readonly level?: number;
  readonly book?: boolean;
  /** A line of analysis with each move. */
  readonly messages?: boolean;
  /** Live output during the search. */
  readonly detail?: boolean;
  /** Live output of each line's win rate. */
  readonly winRates?: boolean;
  readonly pondering?: boolean;
  /** The path of a database to play from, until it has been opened. */
  readonly database?: string;
  /** True: searches use the database too. False: it is closed. Otherwise it only answers its own commands. */
  readonly usesDatabase?: boolean;
  readonly databaseReadOnly?: boolean;
  /** Its memory is never given back. */
  readonly hasLoadedDatabase?: boolean;
}
