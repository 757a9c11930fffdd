/** A proof by lemmas: a line of JSON for the position, then one for each lemma. The last is for that position. */

import * as z from 'zod/mini';
import { atPlace, InputError } from '../../game/errors.js';
import { Game } from '../../game/game.js';
import { opponent } from '../../game/sides.js';
import type { Position } from '../../game/types.js';
import { parseJson } from '../../record/json-text.js';
import { positionFromJson, positionToJson } from '../../record/position-json.js';
import { checked } from '../../record/schema.js';
import { refuseNewer } from '../../record/versions.js';
import type { ProofCheck } from '../verify.js';
import type { FileCheck } from '../verify-file.js';
import { LemmaChecker } from './checker.js';
import { isCitation, type Lemma, type Sequel, sequelsOf, whyNotCovered } from './lemma.js';
import { LemmaGraph } from './lemma-graph.js';
import { lemmaFromJson, lemmaToJson } from './lemma-json.js';

const FORMAT = 'tessera-lemmas';
const VERSION = 1;
const DAMAGED = 'the proof is damaged or cut short';
const LEMMAS_A_PIECE = 1000;

const HEADER = z.looseObject({
  version: z.literal(VERSION),
  rule: z.string(),
  size: z.union([z.string(), z.number()]),
  lemmas: z.int().check(z.positive()),
});

export function startsWithLemmas(text: string): boolean {
  return /^\s*\{[^\r\n]*"tessera-lemmas"/.test(text);
}

/** The file in pieces, with only those of the lemmas that the conclusion rests on. */
export function* writeLemmas(
  position: Position,
  conclusion: Lemma,
  readLemmas: () => Iterable<Lemma>,
): Generator<string> {
  const isUsed = new LemmaGraph(readLemmas()).below(sequelsOf(conclusion));
  let count = 0;
  const numbers = Uint32Array.from(isUsed, (mark) => (mark ? count++ : 0));
  const renumbered = (sequel: Sequel): Sequel =>
    isCitation(sequel) ? { ...sequel, lemma: numbers[sequel.lemma] } : sequel;
  const lineOf = (lemma: Lemma): string => {
    const replies = lemma.replies.map(({ cell, sequel }) => ({ cell, sequel: renumbered(sequel) }));
    return `${JSON.stringify(lemmaToJson({ ...lemma, otherwise: renumbered(lemma.otherwise), replies }))}\n`;
  };
  const question = positionToJson(position, { joined: true });
  const lines = [`${JSON.stringify({ format: FORMAT, version: VERSION, ...question, lemmas: count + 1 })}\n`];
  let number = 0;
  for (const lemma of readLemmas()) {
    if (isUsed[number++]) lines.push(lineOf(lemma));
    if (lines.length === LEMMAS_A_PIECE) yield lines.splice(0).join('');
  }
  yield [...lines, lineOf(conclusion)].join('');
}

export async function verifyLemmas(
  lines: AsyncIterable<string> | Iterable<string>,
  onLemmas?: (checked: number, count: number) => void,
): Promise<FileCheck> {
  let proof: ProofInHand | undefined;
  let number = 0;
  for await (const line of lines) {
    number++;
    if (line.trim() === '') continue;
    if (!proof) {
      proof = new ProofInHand(parseJson(line.trim(), DAMAGED));
      continue;
    }
    const fault = proof.checker.check(
      atPlace(`line ${number}`, () => lemmaFromJson(parseJson(line, DAMAGED))),
    );
    if (fault)
      return { position: proof.position, check: { valid: false, reason: `line ${number}: ${fault}` } };
    const { count } = proof.checker.records;
    if (count % LEMMAS_A_PIECE === 0) onLemmas?.(count, proof.count);
  }
  if (!proof) throw new InputError('not a proof file: it is empty');
  return { position: proof.position, check: proof.conclude() };
}

class ProofInHand {
  readonly position: Position;
  readonly count: number;
  readonly checker: LemmaChecker;
  private readonly game: Game;

  constructor(json: unknown) {
    refuseNewer('a proof by lemmas', Object(json).version, VERSION);
    const header = checked(HEADER, json);
    this.position = positionFromJson(header);
    this.count = header.lemmas;
    this.game = Game.replay(this.position);
    const refusal = whyNotCovered(this.game);
    if (refusal) throw new InputError(refusal);
    this.checker = new LemmaChecker(this.game.rule, this.game.size, opponent(this.game.toMove));
  }

  /** Every lemma has held, and the checker's board has the position of the last. */
  conclude(): ProofCheck {
    const { board, records } = this.checker;
    if (records.count < this.count)
      throw new InputError(`the proof is cut short: it has ${records.count} of its ${this.count} lemmas`);
    const isStart = this.game.grid().cells.every((content, cell) => board.grid.cells[cell] === content);
    return isStart && board.pairs.length === 0
      ? { valid: true, winner: opponent(this.game.toMove) }
      : { valid: false, reason: 'the start: the last lemma is for another position' };
  }
}
