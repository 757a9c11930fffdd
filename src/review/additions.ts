/**
 * A file has one comment for a node, which a review must share with the user. So each node also lists what
 * a review added to it, under two SGF properties of our own, and a later review takes out just that.
 */

import { joinComments, type Notes } from '../record/record.js';
import { unlistedAdditions } from './unlisted-additions.js';

/** `line` marks a move of a better line, and `move` one that the record did not have before. */
export type Addition = 'flaw' | 'label' | 'line' | 'move';

export interface Additions {
  /** Lines of the comment. */
  readonly remarks: readonly string[];
  readonly others: readonly Addition[];
}

export const BETTER_LABEL = 'A';

export function additionsTo(notes: Notes): Additions {
  const { XC: remarks, XA: others } = notes.properties ?? {};
  if (!remarks && !others) return unlistedAdditions(notes);
  return { remarks: remarks ?? [], others: (others ?? []) as Addition[] };
}

/** The comment with these remarks, and the list with all of these additions. */
export function adding(
  { comment, properties }: Notes,
  { remarks = [], others = [] }: Partial<Additions>,
): Notes {
  const { XC = [], XA = [] } = properties ?? {};
  const lists = Object.entries({ XC: [...XC, ...remarks], XA: [...new Set([...XA, ...others])] });
  return {
    comment: joinComments(comment, ...remarks),
    properties: { ...properties, ...Object.fromEntries(lists.filter(([, list]) => list.length > 0)) },
  };
}

/** The notes that a review can touch, as they are without it. Words that were typed beside a remark stay. */
export function ownNotes(notes: Notes, { remarks, others }: Additions = additionsTo(notes)): Notes {
  const { XC: _remarks, XA: _others, ...properties } = notes.properties ?? {};
  const labels = notes.labels?.filter(({ text }) => !(others.includes('label') && text === BETTER_LABEL));
  return {
    comment: remarks.reduce(withoutRemark, notes.comment),
    flaw: others.includes('flaw') ? undefined : notes.flaw,
    labels: labels?.length ? labels : undefined,
    properties: Object.keys(properties).length > 0 ? properties : undefined,
  };
}

function withoutRemark(comment: string | undefined, remark: string): string | undefined {
  const lines = comment?.split('\n') ?? [];
  const index = lines.findLastIndex((line) => line.includes(remark));
  if (index < 0) return comment;
  const rest = lines[index].replace(remark, '').trim();
  return lines.toSpliced(index, 1, ...(rest ? [rest] : [])).join('\n') || undefined;
}
