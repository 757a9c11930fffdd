import { excerpt } from '../../formats/printable.js';
import { InputError } from '../../game/errors.js';
import type { Brain, Request } from '../brain.js';
import { type Dialect, type Say, splitWord } from '../dialect.js';
import type { SettingsFile } from '../settings-file.js';
import { YIXIN_COMMANDS } from '../yixin/commands.js';
import { isOpenQuotation, splitQuotation } from '../yixin/wire.js';
import { type Call, type Command, GOMOCUP_COMMANDS } from './commands.js';
import { parseNumber, parseRuleNumber, settingsFromInfo } from './info.js';
import { GomocupState } from './state.js';

const COMMANDS = new Map(Object.entries({ ...GOMOCUP_COMMANDS, ...YIXIN_COMMANDS }));

/** Each point of the largest board, taken and played again several times over. */
const MAX_BLOCK_LINES = 20_000;

/** These get through even when a block has lost its `DONE`. */
const FRESH_STARTS = ['start', 'rectstart', 'restart', 'board'];

/** A line of a block: numbers, or its end. */
const BLOCK_LINE = /^(-?\d+(\s*,\s*-?\d+)+|done)$/i;

/** A command whose block or path is still to come. */
interface Pending {
  readonly command: Command;
  readonly text: string;
  readonly lines: string[];
}

export interface GomocupOptions {
  /** `INFO rule` has no number for the rule that the user asked for, so it cannot replace it. */
  readonly keepsRule?: boolean;
  /** The first `START` reports whatever is wrong with it. */
  readonly settingsFile?: SettingsFile;
}

/** Reads the lines of the Gomocup protocol and of Yixin-Board's extension, and finds the command for each. */
export class Gomocup implements Dialect {
  readonly farewells = ['end'];
  private readonly state: GomocupState;
  private pending: Pending | undefined;
  /** The last command was unknown, or refused, so a block after it is passed over. */
  private skipsBlock = false;
  /** `INFO` has no reply, so its faults wait here, by key, for a command that has one. */
  private readonly faults = new Map<string, string>();
  private unreported: SettingsFile | undefined;

  constructor(
    private readonly brain: Brain,
    private readonly say: Say,
    private readonly options: GomocupOptions = {},
  ) {
    this.state = new GomocupState(brain, say);
    this.unreported = options.settingsFile;
  }

  refusal(cause: string): string {
    return `ERROR ${cause}`;
  }

  goesOn(line: string): boolean {
    const [word, text] = splitWord(line);
    return COMMANDS.get(word)?.takes === 'quotation and block' && isOpenQuotation(text);
  }

  async obey(line: string, request: Request): Promise<void> {
    const { pending } = this;
    const [word, text] = splitWord(line);
    if (pending?.command.takes === 'path')
      return this.run(pending.command, { text: line, lines: [], request });
    if (word === 'info') return this.takeInfo(...splitWord(text));
    if (pending && !FRESH_STARTS.includes(word)) return this.continueBlock(pending, line, request);
    if (this.skipsBlock && BLOCK_LINE.test(line)) {
      this.skipsBlock = word !== 'done';
      return;
    }

    const command = COMMANDS.get(word);
    this.pending = undefined;
    this.skipsBlock = !command;
    if (command) await this.begin(command, word, text, request);
    else this.say(`UNKNOWN command ${excerpt(line)}`);
  }

  private async begin(command: Command, word: string, text: string, request: Request): Promise<void> {
    const { takes } = command;
    if (takes === 'quotation and block') {
      this.skipsBlock = true;
      const [quotation, next] = splitQuotation(text);
      this.skipsBlock = false;
      this.pending = { command, text: quotation, lines: [] };
      if (next) await this.continueBlock(this.pending, next, request);
      return;
    }
    if (text && !takes?.startsWith('text'))
      throw new InputError(`${word.toUpperCase()} stands alone on its line`);
    if (word.endsWith('start')) this.reportSettingsFile();
    if (takes && takes !== 'text') this.pending = { command, text, lines: [] };
    else await this.run(command, { text, lines: [], request });
  }

  /** A block has one reply, after its `DONE`, however many of its lines are wrong. */
  private async continueBlock(
    { command, text, lines }: Pending,
    line: string,
    request: Request,
  ): Promise<void> {
    if (line.toLowerCase() !== 'done') {
      if (lines.length <= MAX_BLOCK_LINES) lines.push(excerpt(line.replace(/\s+/g, ' '), 60));
      return;
    }
    this.pending = undefined;
    if (lines.length > MAX_BLOCK_LINES)
      throw new InputError(`more than ${MAX_BLOCK_LINES} lines before DONE`);
    await this.run(command, { text, lines, request });
  }

  private async run(command: Command, call: Call): Promise<void> {
    this.pending = undefined;
    if (!command.keepsPondering) this.brain.rest();
    if (!command.silent && this.faults.size > 0) {
      const causes = [...this.faults.values()].join('; ');
      this.faults.clear();
      throw new InputError(causes);
    }
    if (!command.silent) await this.state.followDatabaseSettings();
    await command.run(this.state, call);
  }

  private reportSettingsFile(): void {
    const { notes = [], fault } = this.unreported ?? {};
    this.unreported = undefined;
    this.state.tell(notes);
    if (fault) throw new InputError(fault);
  }

  private takeInfo(key: string, value: string): void {
    const { brain } = this;
    try {
      if (key === 'time_left') brain.clock.tell(parseNumber(value));
      else if (key !== 'rule') brain.change(settingsFromInfo(key, value));
      else if (!this.options.keepsRule) brain.change({ rule: parseRuleNumber(value, this.state.isYixin) });
      this.faults.delete(key);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.faults.set(key, `INFO ${key}: ${error.message}`);
    }
    if (!brain.settings.pondering) brain.rest();
  }
}
