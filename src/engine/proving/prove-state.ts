/** The discoveries of `prove`, a line each after one that says what is being proved. They are checked when read. */

import { atPlace, InputError } from '../../game/errors.js';
import type { Position } from '../../game/types.js';
import type { Lemma } from '../../proof/lemmas/lemma.js';
import {
  lemmaFromJson,
  lemmaToJson,
  numberOf,
  numbersOf,
  replyFromJson,
  replyToJson,
} from '../../proof/lemmas/lemma-json.js';
import { parseJson } from '../../record/json-text.js';
import { positionToJson } from '../../record/position-json.js';
import type { Discovery } from '../../solver/lemmas/reply-prover.js';
import type { StateFile, StateWriter } from '../solving/solve-types.js';
import { checkStateHeader, type StateHeader, writeStateHeader } from '../solving/state-header.js';

export class ProveState {
  private readonly header: StateHeader;
  private readonly unsaved: string[] = [];
  private writer?: StateWriter;
  private lineCount = 0;

  constructor(
    private readonly file: StateFile,
    position: Position,
  ) {
    this.header = { command: 'prove', version: 1, question: positionToJson(position, { joined: true }) };
  }

  /** Hands over what earlier runs found. `learn` says why it has stopped short. An empty file is started. */
  open(learn: (discoveries: Iterable<Discovery>) => string | null): void {
    this.writer = this.file.open();
    const fault = learn(this.discoveries());
    if (fault) throw new InputError(`${this.damagedPlace}: ${fault}`);
    if (this.lineCount === 0) this.writer.append(writeStateHeader(this.header));
  }

  add(discovery: Discovery): void {
    this.unsaved.push(JSON.stringify(discoveryToJson(discovery)));
  }

  save(): void {
    if (this.unsaved.length > 0) this.writer?.append(this.unsaved.splice(0).join('\n'));
  }

  /** Its lemmas can still be read. */
  close(): void {
    this.writer?.close();
  }

  *lemmas(): Generator<Lemma> {
    for (const discovery of this.discoveries()) if ('lemma' in discovery) yield discovery.lemma;
  }

  private get damagedPlace(): string {
    return `${this.file.name}: the state file is damaged at line ${this.lineCount}`;
  }

  private *discoveries(): Generator<Discovery> {
    this.lineCount = 0;
    for (const line of this.file.lines()) {
      if (++this.lineCount === 1) atPlace(this.file.name, () => checkStateHeader(line, this.header));
      else if (line.trim() !== '')
        yield atPlace(this.damagedPlace, () => discoveryFromJson(parseJson(line, 'it is not JSON')));
    }
  }
}

function discoveryToJson(discovery: Discovery): unknown {
  if ('lemma' in discovery) return lemmaToJson(discovery.lemma);
  return 'won' in discovery ? { won: replyToJson(discovery.won) } : discovery.hint;
}

function discoveryFromJson(json: unknown): Discovery {
  if (Array.isArray(json)) return { lemma: lemmaFromJson(json) };
  const { won, line, cell } = Object(json);
  return won ? { won: replyFromJson(won) } : { hint: { line: numbersOf(line), cell: numberOf(cell) } };
}
