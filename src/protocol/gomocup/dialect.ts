import { excerpt } from '../../formats/text.js';
import { InputError } from '../../game/errors.js';
import type { Brain, Request } from '../brain.js';
import { type Dialect, type Say, splitWord } from '../dialect.js';
import type { SettingsFile } from '../settings-file.js';
import { YIXIN_COMMANDS } from '../yixin/commands.js';
import { type Call, type Command, GOMOCUP_COMMANDS } from './commands.js';
import { parseNumber, parseRuleNumber, settingsFromInfo } from './info.js';
import { GomocupState } from './state.js';

const COMMANDS = new Map(Object.entries({ ...GOMOCUP_COMMANDS, ...YIXIN_COMMANDS }));

/** Each point of the largest board, taken and played again several times over. */
const MAX_BLOCK_LINES = 20_000;

/** These get through even when a block has lost its `DONE`. */
const FRESH_STARTS = ['start', 'rectstart', 'restart', 'board'];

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
  private block: { readonly command: Command; readonly lines: string[] } | undefined;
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

  async obey(line: string, request: Request): Promise<void> {
    const [word, text] = splitWord(line);
    if (word === 'info') return this.takeInfo(...splitWord(text));
    if (this.block && !FRESH_STARTS.includes(word)) return this.continueBlock(this.block, line, request);

    this.block = undefined;
    const command = COMMANDS.get(word);
    if (!command) return this.say(`UNKNOWN command ${excerpt(line)}`);
    if (text && command.takes !== 'text')
      throw new InputError(`${word.toUpperCase()} stands alone on its line`);
    if (word.endsWith('start')) this.reportSettingsFile();
    if (command.takes === 'block') this.block = { command, lines: [] };
    else await this.run(command, { text, lines: [], request });
  }

  /** A block has one reply, after its `DONE`, however many of its lines are wrong. */
  private async continueBlock(
    { command, lines }: NonNullable<Gomocup['block']>,
    line: string,
    request: Request,
  ): Promise<void> {
    if (line.toLowerCase() !== 'done') {
      if (lines.length <= MAX_BLOCK_LINES) lines.push(excerpt(line.replace(/\s+/g, ' '), 60));
      return;
    }
    this.block = undefined;
    if (lines.length > MAX_BLOCK_LINES)
      throw new InputError(`more than ${MAX_BLOCK_LINES} lines before DONE`);
    await this.run(command, { text: '', lines, request });
  }

  private async run(command: Command, call: Call): Promise<void> {
    this.brain.rest();
    if (!command.silent && this.faults.size > 0) {
      const causes = [...this.faults.values()].join('; ');
      this.faults.clear();
      throw new InputError(causes);
    }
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
