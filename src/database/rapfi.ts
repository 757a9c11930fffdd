/** Our values in Rapfi's terms, and back. Its label speaks for the side that has just moved. */

import { LONGEST_MATE, MATE, MAX_EVALUATION, type RapfiRecord } from '../formats/rapfi/layout.js';
import type { Entry } from './entry.js';
import type { Summary } from './knowledge.js';
import { decidedValue, type Outcome, type Source, type Value } from './value.js';

export type RapfiValue = Pick<RapfiRecord, 'label' | 'value' | 'depth' | 'bound'>;

const LABELS: Readonly<Record<Outcome, string>> = { win: 'l', loss: 'w', draw: 'd' };

export function fromRapfi(source: Source, record: RapfiValue): Pick<Entry, 'claim' | 'mark'> {
  const labelled = (Object.keys(LABELS) as Outcome[]).find((outcome) => LABELS[outcome] === record.label);
  return { claim: valueIn(source, record, labelled), mark: labelled ? '' : record.label };
}

export function toRapfi({ value, mark }: Pick<Summary, 'value' | 'mark'>): RapfiValue {
  if (!value) return { label: mark, value: 0, depth: 0, bound: 'none' };
  const { score, mate, depth, outcome, bound } = value;
  const isMate = outcome === 'win' || outcome === 'loss';
  const size = isMate
    ? Math.max(LONGEST_MATE, MATE - Math.abs(mate ?? MATE))
    : Math.min(Math.abs(score), MAX_EVALUATION);
  return {
    label: outcome ? LABELS[outcome] : mark,
    value: Math.sign(score) * size,
    depth,
    bound: bound ?? 'exact',
  };
}

function valueIn(source: Source, { value, depth, bound }: RapfiValue, labelled?: Outcome): Value | undefined {
  const size = Math.abs(value);
  // Past the greatest mate lie Rapfi's codes for no value at all.
  if (size > MATE) return labelled && decidedValue(source, labelled, null, depth);
  const saysNothing = bound === (value > 0 ? 'upper' : 'lower');
  const mated = size >= LONGEST_MATE && (labelled || !saysNothing) ? (value > 0 ? 'win' : 'loss') : undefined;
  const outcome = labelled ?? mated;
  if (outcome)
    return decidedValue(
      source,
      outcome,
      outcome === mated && size > LONGEST_MATE ? MATE - size : null,
      depth,
    );
  if (size >= LONGEST_MATE || (bound === 'none' && value === 0 && depth === 0)) return undefined;
  const limit = bound === 'upper' || bound === 'lower' ? bound : null;
  return { source, score: value, mate: null, depth, outcome: null, bound: limit };
}
