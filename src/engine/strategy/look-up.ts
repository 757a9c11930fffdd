/** Finds a position in a strategy, by replaying its stones in every order that the strategy could have met them. */

import type { Game } from '../../game/game.js';
import { cellOf } from '../../game/geometry.js';
import { type Mirror, rowsOfFive } from '../../proof/rows-of-five.js';
import { edgeFor, OTHERWISE, type Strategy } from './strategy.js';

/** The strategy's own games need about 100. It bounds the work on any other, which comes off the engine's clock. */
const MAX_VISITS = 1000;

/** The first side is to move, and wins. */
export interface Ruling {
  /** The most that it needs, this one included. */
  readonly turns: number;
  /** Without these, the win is a short one by threats. */
  readonly cell?: number;
  /** The hardest reply to that move, then the others that the strategy has its own answer to. */
  readonly defences?: readonly number[];
}

type Pair = readonly [number, number];

interface Place {
  readonly node: number;
  /** Turns the game to lie as the node does. */
  readonly mirror: Mirror;
  /** The game's stones that have not been replayed. */
  readonly attacks: readonly number[];
  readonly defences: readonly number[];
  /** Those of which neither cell has been replayed. */
  readonly pairs: readonly Pair[];
}

export function lookUp(strategy: Strategy, game: Game): Ruling | undefined {
  const { rule, width, height } = strategy.header;
  const isItsGame = game.rule.name === rule && game.size.width === width && game.size.height === height;
  return isItsGame && !game.result && game.toMove === 'first' ? new Replay(strategy, game).best() : undefined;
}

class Replay {
  private readonly mirrors: readonly Mirror[];
  private readonly cells: Uint8Array;
  private readonly visited = new Set<string>();
  private ruling: Ruling | undefined;

  constructor(
    private readonly strategy: Strategy,
    private readonly game: Game,
  ) {
    this.mirrors = rowsOfFive(game.size).mirrors;
    this.cells = game.grid().cells;
  }

  best(): Ruling | undefined {
    const { game, strategy } = this;
    const { moves, open, root } = strategy.header;
    const [attacks, defences] = (['first', 'second'] as const).map((side) =>
      game.stones(side).map((point) => cellOf(game.size, point)),
    );
    if (attacks.length !== defences.length) return undefined;
    for (const mirror of this.mirrors) {
      const start = moves.map((move) => this.inGame(mirror, move));
      const last = start.pop() as number;
      if (!start.every((cell, index) => (index % 2 === 0 ? attacks : defences).includes(cell))) continue;
      const left = (stones: number[]): number[] => stones.filter((cell) => !start.includes(cell));
      const place = { node: root, mirror, attacks: left(attacks), defences: left(defences), pairs: [] };
      if (place.defences.length > 0 || open.length === 0) this.attack(last, place);
    }
    return this.ruling;
  }

  /** The attacker's move on `cell` leads to `place`. */
  private attack(cell: number, place: Place): void {
    const { attacks, defences, mirror, pairs } = place;
    if (attacks.includes(cell)) this.defend({ ...place, attacks: without(attacks, cell) });
    else if (defences.length === 0) {
      const { turns, longestDefence, edges } = this.strategy.nodeAt(place.node);
      const replies = [
        longestDefence,
        ...edges.map(({ reply }) => reply).filter((reply) => reply !== OTHERWISE),
      ];
      this.offer({
        turns: 1 + pairs.length + turns,
        cell,
        defences: replies.map((reply) => this.inGame(mirror, reply)),
      });
    }
  }

  private defend(place: Place): void {
    const { mirror, pairs } = place;
    const key = `${place.node} ${mirror.inverse} ${place.attacks} ${place.defences} ${pairs}`;
    if (this.visited.has(key) || this.visited.add(key).size > MAX_VISITS) return;
    const { header } = this.strategy;
    const node = this.strategy.nodeAt(place.node);
    // From here the strategy would have won before it had played so many stones.
    if (place.attacks.length >= node.turns + pairs.length) return;
    for (const stone of place.defences) {
      const next = { ...place, defences: without(place.defences, stone) };
      const reply = mirror.cells[stone];
      const pair = pairs.find((cells) => cells.includes(stone));
      if (pair) {
        this.attack(pair[0] + pair[1] - stone, { ...next, pairs: without(pairs, pair) });
        continue;
      }
      if (place.node === header.root && header.open.includes(reply)) continue;
      const edge = edgeFor(node, reply);
      if (edge) {
        const cell = this.inGame(mirror, edge.cell);
        const added = this.newPairs(edge.pairs, next, cell);
        const turned = this.mirrors[mirror.followedBy[edge.symmetry]];
        this.attack(cell, { ...next, node: edge.node, mirror: turned, pairs: [...pairs, ...added] });
      } else if (next.defences.length === 0) this.offer({ turns: node.turns + pairs.length });
    }
  }

  /** A pair is not taken up again, nor where the attacker has one of its cells. */
  private newPairs(
    cells: readonly number[],
    { mirror, attacks, defences, pairs }: Place,
    move: number,
  ): Pair[] {
    const isFree = (cell: number): boolean =>
      cell !== move &&
      (this.cells[cell] === 0 || attacks.includes(cell) || defences.includes(cell)) &&
      !pairs.some((pair) => pair.includes(cell));
    const added: Pair[] = [];
    for (let at = 0; at < cells.length; at += 2)
      added.push([this.inGame(mirror, cells[at]), this.inGame(mirror, cells[at + 1])]);
    return added.filter((pair) => pair.every(isFree));
  }

  private offer(ruling: Ruling): void {
    if (!this.ruling || ruling.turns < this.ruling.turns) this.ruling = ruling;
  }

  private inGame(mirror: Mirror, cell: number): number {
    return this.mirrors[mirror.inverse].cells[cell];
  }
}

function without<T>(items: readonly T[], item: T): T[] {
  return items.filter((other) => other !== item);
}
