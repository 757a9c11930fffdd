/** Our values in Rapfi's terms, and back. Its label speaks for the side that has just moved. */

import { LONGEST_MATE, MATE, MAX_EVALUATION, type RapfiRecord } from '../formats/rapfi/layout.js';
import type { PositionEntry } from './entries.js';
import { type ProvenResult, provenValue, type Value } from './value.js';

export type RapfiValue = Pick<RapfiRecord, 'label' | 'value' | 'depth' | 'bound'>;

const LABELS: Readonly<Record<ProvenResult, string>> = { win: 'l', loss: 'w', draw: 'd' };

export function fromRapfi(record: RapfiValue): Pick<PositionEntry, 'value' | 'mark'> {
  const labelled = (Object.keys(LABELS) as ProvenResult[]).find(
    (outcome) => LABELS[outcome] === record.label,
  );
  return { value: valueIn(record, labelled), mark: labelled ? '' : record.label };
}

export function toRapfi({ value, mark }: Pick<PositionEntry, 'value' | 'mark'>): RapfiValue {
  if (!value) return { label: mark, value: 0, depth: 0, bound: 'none' };
  const { score, mate, depth, proven, bound } = value;
  const isMate = proven === 'win' || proven === 'loss';
  const size = isMate
    ? Math.max(LONGEST_MATE, MATE - Math.abs(mate ?? MATE))
    : Math.min(Math.abs(score), MAX_EVALUATION);
  return {
    label: proven ? LABELS[proven] : mark,
    value: Math.sign(score) * size,
    depth,
    bound: bound ?? 'exact',
  };
}

function valueIn({ value, depth, bound }: RapfiValue, labelled?: ProvenResult): Value | undefined {
  const size = Math.abs(value);
  // Past the greatest mate lie Rapfi's codes for no value at all.
  if (size > MATE) return labelled && provenValue(labelled, null, depth);
  const saysNothing = bound === (value > 0 ? 'upper' : 'lower');
  const mated = size >= LONGEST_MATE && (labelled || !saysNothing) ? (value > 0 ? 'win' : 'loss') : undefined;
  const proven = labelled ?? mated;
  if (proven) return provenValue(proven, proven === mated && size > LONGEST_MATE ? MATE - size : null, depth);
  if (size >= LONGEST_MATE || (bound === 'none' && value === 0 && depth === 0)) return undefined;
  const limit = bound === 'upper' || bound === 'lower' ? bound : null;
  return { score: value, mate: null, depth, proven: null, bound: limit };
}
