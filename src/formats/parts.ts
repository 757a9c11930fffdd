/** The things that a record can hold besides its moves, and that a format may have no place for. */

import { formatSize } from '../game/notation.js';
import { allNodes, type GameRecord, type RecordNode } from '../record/record.js';

type Test = (record: GameRecord) => unknown;

const EVENT_TAGS = ['EV', 'RO', 'DT'];

/** Each in words, with the test of whether a record has it. */
export const PARTS = {
  gameComment: ["the game's comment", ({ root }) => root.comment],
  comments: ['comments', anyNode(({ comment, move, edit }) => comment && (move || edit))],
  titles: ['titles', anyNode(({ title }) => title)],
  labels: ['labels', anyNode(({ labels }) => labels?.length)],
  marks: ['marks on points', anyNode(({ marks }) => marks?.length)],
  marked: ['marked moves', anyNode(({ marked }) => marked)],
  start: ['the starting position', anyNode(({ isStart }) => isStart)],
  flaws: ['the grades of moves', anyNode(({ flaw }) => flaw)],
  times: ['the times of moves', anyNode(({ timeMs }) => timeMs)],
  properties: ["other programs' SGF properties", anyNode(({ properties }) => properties)],
  variations: ['variations', anyNode(({ children }) => children.length > 1)],
  edits: ['the play before and beside stones set by hand', anyNode(({ edit }) => edit)],
  rule: ['the rule', ({ ruleAssumed }) => !ruleAssumed],
  size: ['the size', ({ rule, size }) => formatSize(size) !== formatSize(rule.size)],
  players: ["the players' names", ({ info }) => info.players?.first || info.players?.second],
  result: ['the result', ({ info }) => info.result],
  event: ['the event and its date', ({ info }) => EVENT_TAGS.some((name) => info.tags?.[name])],
  facts: ['other facts of the game', ({ info }) => otherFacts(info).length],
  offers: ['the offered fifth stones', ({ info }) => info.offers?.length || info.offerCount],
  swaps: ['the swaps', ({ info }) => info.swaps?.length],
  openingStones: ['the length of the opening', ({ info }) => info.openingStones],
} satisfies Record<string, [words: string, isIn: Test]>;

export type RecordPart = keyof typeof PARTS;

/** By name: all but the event, the round and the date. */
export function otherFacts({ tags, extras }: GameRecord['info']): [string, string][] {
  const otherTags = Object.entries(tags ?? {}).filter(([name]) => !EVENT_TAGS.includes(name));
  return [...otherTags, ...Object.entries(extras ?? {})];
}

function anyNode(has: (node: RecordNode) => unknown): Test {
  return ({ root }) => {
    for (const node of allNodes(root)) if (has(node)) return true;
    return false;
  };
}
