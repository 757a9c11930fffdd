/** A lemma as a line of JSON. A proof has millions, so they are bare lists, and are read without a schema. */

import { InputError } from '../../game/errors.js';
import { isCitation, type Lemma, type LemmaReply, type Sequel } from './lemma.js';

export function lemmaToJson({ attacks, blocks, defences, pairs, otherwise, replies }: Lemma): unknown[] {
  return [attacks, blocks, defences, pairs, sequelToJson(otherwise), ...replies.map(replyToJson)];
}

export function replyToJson({ cell, sequel }: LemmaReply): unknown[] {
  return [cell, sequelToJson(sequel)];
}

function sequelToJson(sequel: Sequel): unknown {
  return isCitation(sequel) ? [[sequel.cell, ...sequel.pairs], sequel.lemma, sequel.symmetry] : sequel;
}

export function lemmaFromJson(json: unknown): Lemma {
  const [attacks, blocks, defences, pairs, otherwise, ...replies] = listOf(json);
  return {
    attacks: numbersOf(attacks),
    blocks: numbersOf(blocks),
    defences: numbersOf(defences),
    pairs: numbersOf(pairs),
    otherwise: sequelFromJson(otherwise),
    replies: replies.map(replyFromJson),
  };
}

export function replyFromJson(json: unknown): LemmaReply {
  const [cell, sequel] = listOf(json);
  return { cell: numberOf(cell), sequel: sequelFromJson(sequel) };
}

function sequelFromJson(json: unknown): Sequel {
  const [first, lemma, symmetry] = listOf(json);
  if (!Array.isArray(first)) return numbersOf(json);
  const [cell, ...pairs] = numbersOf(first);
  return { cell: numberOf(cell), lemma: numberOf(lemma), symmetry: numberOf(symmetry), pairs };
}

export function numbersOf(json: unknown): number[] {
  const list = listOf(json);
  for (const item of list) numberOf(item);
  return list as number[];
}

export function numberOf(json: unknown): number {
  if (!Number.isInteger(json) || (json as number) < 0) throw new InputError('expected a whole number');
  return json as number;
}

function listOf(json: unknown): unknown[] {
  if (!Array.isArray(json)) throw new InputError('expected a list');
  return json;
}
