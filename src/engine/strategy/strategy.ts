/**
 * A strategy is the top of a proof by lemmas, without their positions and zones. It is used as it lies in its file:
 * a line of JSON, the nodes, and a checksum of all that. The writer is `draw.ts`.
 */

import { checksum } from '../../eval/checksum.js';
import { atPlace, InputError } from '../../game/errors.js';
import type { Pairs } from '../../proof/lemmas/lemma.js';
import { jsonOrNothing } from '../../record/json-text.js';
import { refuseNewer } from '../../record/versions.js';

export const FORMAT = 'tessera-strategy';
export const VERSION = 1;
export const CHECKSUM_BYTES = 4;
/** In place of a cell: every reply that is not listed. */
export const OTHERWISE = 255;
export const SYMMETRY_BITS = 3;

const NEWLINE = 10;

export interface StrategyHeader {
  readonly rule: string;
  readonly width: number;
  readonly height: number;
  /** Cells, from the first side's first stone. That side has made the last move, and wins. */
  readonly moves: readonly number[];
  /** The replies to that move of which nothing is claimed. */
  readonly open: readonly number[];
  /** A node is named by where it starts, counted from the first. */
  readonly root: number;
}

/** The defender is to move. A reply that is a leaf, or has no edge, loses to a short win by threats. */
export interface StrategyNode {
  /** The most that the attacker still needs. */
  readonly turns: number;
  readonly longestDefence: number;
  /** Listed only where there is an edge for `OTHERWISE`. */
  readonly leaves: readonly number[];
  readonly edges: readonly Edge[];
}

/** A citation of a node, in answer to a reply. */
export interface Edge {
  readonly reply: number;
  readonly cell: number;
  readonly node: number;
  readonly symmetry: number;
  readonly pairs: Pairs;
}

/** Undefined if the reply loses to a short win by threats. */
export function edgeFor({ leaves, edges }: StrategyNode, reply: number): Edge | undefined {
  if (leaves.includes(reply)) return undefined;
  return edges.find((edge) => edge.reply === reply || edge.reply === OTHERWISE);
}

/** Reads each file once. The engine can play without one, so a fault is only a warning. */
export function strategyLoader(
  bytesOf: (name: string) => Promise<Uint8Array>,
): (name: string) => Promise<Strategy | undefined> {
  const loaded = new Map<string, Strategy | undefined>();
  return async (name) => {
    if (loaded.has(name)) return loaded.get(name);
    loaded.set(name, undefined);
    try {
      loaded.set(name, Strategy.read(await bytesOf(name), name));
    } catch (error) {
      console.warn(`note: ${(error as Error).message}; Tessera plays on without that strategy`);
    }
    return loaded.get(name);
  };
}

export class Strategy {
  private constructor(
    readonly header: StrategyHeader,
    private readonly nodes: Uint8Array,
  ) {}

  static read(bytes: Uint8Array, name: string): Strategy {
    const headerEnd = bytes.indexOf(NEWLINE) + 1;
    const header = Object(jsonOrNothing(new TextDecoder().decode(bytes.subarray(0, headerEnd))));
    if (header.format === FORMAT) atPlace(name, () => refuseNewer('a strategy', header.version, VERSION));
    const end = bytes.length - CHECKSUM_BYTES;
    const isWhole =
      header.format === FORMAT &&
      new DataView(bytes.buffer, bytes.byteOffset).getUint32(end, true) === checksum(bytes.subarray(0, end));
    if (!isWhole) throw new InputError(`${name}: the strategy is damaged`);
    return new Strategy(header, bytes.subarray(headerEnd, end));
  }

  nodeAt(start: number): StrategyNode {
    const { nodes } = this;
    let at = start;
    const take = (count: number): number[] => {
      at += count;
      return Array.from(nodes.subarray(at - count, at));
    };
    const [turns, longestDefence, leafCount, edgeCount] = take(4);
    const leaves = take(leafCount);
    const edges = Array.from({ length: edgeCount }, (): Edge => {
      const [reply, cell, low, middle, high, packed] = take(6);
      const [symmetry, pairs] = [packed % 2 ** SYMMETRY_BITS, take(packed >> SYMMETRY_BITS)];
      return { reply, cell, node: low | (middle << 8) | (high << 16), symmetry, pairs };
    });
    return { turns, longestDefence, leaves, edges };
  }
}
