import { checksum } from '../../eval/checksum.js';
import { InputError } from '../../game/errors.js';
import type { Game } from '../../game/game.js';
import { cellOf } from '../../game/geometry.js';
import type { Point } from '../../game/types.js';
import { type Answers, type Citation, isCitation, type Sequel, sequelsOf } from '../../proof/lemmas/lemma.js';
import { LemmaGraph } from '../../proof/lemmas/lemma-graph.js';
import { PASS } from '../../solver/lemmas/goals.js';
import type { Proving } from '../proving/prove.js';
import {
  CHECKSUM_BYTES,
  FORMAT,
  OTHERWISE,
  type StrategyHeader,
  SYMMETRY_BITS,
  VERSION,
} from './strategy.js';

/** A win by threats of at most so many lemmas is left for the short solve to find again. */
const LEAF_SIZE = 12;
const MAX_NODE_BYTES = 2 ** 24;

export function whyNoStrategy({ position: { setup, moves }, size }: Game): string | null {
  if (size.width * size.height > OTHERWISE) return `a strategy needs a board of at most ${OTHERWISE} points`;
  const isPlain = !setup && !moves.includes('pass') && moves.length % 2 === 1;
  return isPlain ? null : 'a strategy needs a position of plain moves, in which the second side is to move';
}

/** The file, for those of the replies that are proved. Undefined while none is. */
export function drawStrategy(game: Game, proving: Proving, leafSize = LEAF_SIZE): Uint8Array | undefined {
  const { rule, size, position } = game;
  const { won, openCells: open } = proving;
  const otherwise = won.get(PASS);
  const replies = [...won].filter(([cell]) => cell !== PASS).map(([cell, sequel]) => ({ cell, sequel }));
  if (!otherwise || replies.length === 0) return undefined;
  const graph = new LemmaGraph(proving.readLemmas());
  const isKept = graph.below(sequelsOf({ otherwise, replies }), leafSize);
  const nodes = new NodeWriter(graph);
  let number = -1;
  for (const lemma of proving.readLemmas()) if (isKept[++number]) nodes.starts.set(number, nodes.add(lemma));

  const moves = position.moves.map((move) => cellOf(size, move as Point));
  const header: StrategyHeader = {
    rule: rule.name,
    ...size,
    moves,
    open,
    root: nodes.add({ otherwise, replies }),
  };
  const head = new TextEncoder().encode(
    `${JSON.stringify({ format: FORMAT, version: VERSION, ...header })}\n`,
  );
  const end = head.length + nodes.bytes.length;
  const file = new Uint8Array(end + CHECKSUM_BYTES);
  file.set(head);
  file.set(nodes.bytes, head.length);
  new DataView(file.buffer).setUint32(end, checksum(file.subarray(0, end)), true);
  return file;
}

class NodeWriter {
  readonly bytes: number[] = [];
  /** By lemma. */
  readonly starts = new Map<number, number>();

  constructor(private readonly graph: LemmaGraph) {}

  add(answers: Answers): number {
    const { bytes, graph } = this;
    const { otherwise, replies } = answers;
    const start = bytes.length;
    if (start >= MAX_NODE_BYTES) throw new InputError('the strategy is larger than the limit of 16 MB');
    const edges = [...replies, { cell: OTHERWISE, sequel: otherwise }].filter(({ sequel }) =>
      this.isKept(sequel),
    );
    const leaves = this.isKept(otherwise) ? replies.filter(({ sequel }) => !this.isKept(sequel)) : [];
    const [longest] = replies.toSorted((a, b) => graph.turnsIn([b.sequel]) - graph.turnsIn([a.sequel]));
    const turns = Math.min(graph.turnsIn(sequelsOf(answers)), OTHERWISE);
    bytes.push(turns, longest.cell, leaves.length, edges.length, ...leaves.map(({ cell }) => cell));
    for (const { cell: reply, sequel } of edges) {
      const { cell, lemma, symmetry, pairs } = sequel as Citation;
      const node = this.starts.get(lemma) as number;
      bytes.push(reply, cell, node & 255, (node >> 8) & 255, node >> 16);
      bytes.push(symmetry | (pairs.length << SYMMETRY_BITS), ...pairs);
    }
    return start;
  }

  private isKept(sequel: Sequel): boolean {
    return isCitation(sequel) && this.starts.has(sequel.lemma);
  }
}
