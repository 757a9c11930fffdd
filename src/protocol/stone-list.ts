import { InputError } from '../game/errors.js';
import { Game } from '../game/game.js';
import { samePoint } from '../game/geometry.js';
import { bySide, sideOfStone } from '../game/sides.js';
import type { Point, Rule, Side, Size } from '../game/types.js';

/** Managers say whose a stone is, and never its colour. */
export type Owner = 'us' | 'them';

export interface Stone {
  readonly point: Point;
  readonly owner: Owner;
}

export function rivalOf(owner: Owner): Owner {
  return owner === 'us' ? 'them' : 'us';
}

/**
 * The stones that a manager has told us of. It names the rule only later, and may list the stones in any
 * order, so they become a game only when one is asked for. A list never changes.
 */
export class StoneList {
  constructor(
    readonly size: Size,
    readonly stones: readonly Stone[] = [],
  ) {}

  /** Stones in playing order, one a turn. The next is ours, unless `next` says otherwise. */
  static inTurns(size: Size, points: readonly Point[], next: Owner = 'us'): StoneList {
    const ownerAt = (index: number): Owner => ((points.length - index) % 2 === 0 ? next : rivalOf(next));
    return new StoneList(
      size,
      points.map((point, index) => ({ point, owner: ownerAt(index) })),
    );
  }

  /** Whose turn it is, if the stones are in playing order. */
  get nextOwner(): Owner {
    return rivalOf(this.stones.at(-1)?.owner ?? 'them');
  }

  with(owner: Owner, points: readonly Point[]): StoneList {
    return new StoneList(this.size, [...this.stones, ...points.map((point) => ({ point, owner }))]);
  }

  /** Lifts the latest stone on the point. Under captures, whatever it took comes back. */
  without(point: Point): StoneList {
    const index = this.stones.findLastIndex((stone) => samePoint(stone.point, point));
    if (index < 0) throw new InputError('there is no stone on the point');
    return new StoneList(this.size, this.stones.toSpliced(index, 1));
  }

  /** The game with `mover` to move. Only captures make the order matter: other stones may stand anyhow. */
  game(rule: Rule, mover: Owner): Game {
    try {
      const game = this.inOrder(rule, mover);
      // The manager is the referee of Renju's bans: if it plays on, so do we.
      if (game.result?.reason !== 'forbidden') return game;
    } catch (error) {
      if (rule.captures || !(error instanceof InputError)) throw error;
    }
    return this.asSetup(rule, mover);
  }

  private inOrder(rule: Rule, mover: Owner): Game {
    const opener = this.stones[0]?.owner ?? mover;
    const checkTurn = ({ toMove, moveCount }: Game, owner: Owner): void => {
      if ((owner === opener) === (toMove === 'first')) return;
      throw new InputError(`move ${moveCount + 1} is out of turn: ${rule.name} needs the stones in order`);
    };
    const known = replayedGames(rule, this.size);
    let game = known[0];
    for (const [index, { point, owner }] of this.stones.entries()) {
      checkTurn(game, owner);
      const move = known[index + 1]?.lastMove;
      if (!move || move === 'pass' || !samePoint(move, point))
        known.splice(index + 1, Infinity, game.play(point));
      game = known[index + 1];
    }
    if (!game.result) checkTurn(game, mover);
    return game;
  }

  private asSetup(rule: Rule, mover: Owner): Game {
    const toMove = this.sideOf(mover, rule);
    const points = bySide((side) => this.pointsOf(side === toMove ? mover : rivalOf(mover)));
    const setup = { ...points, toMove, captured: bySide(() => 0), stonesLeft: rule.stonesPerTurn };
    return Game.start(rule, this.size, setup);
  }

  /** The counts tell the colour. Where they fit no game, the first stone listed is taken as the first played. */
  private sideOf(mover: Owner, rule: Rule): Side {
    const { length } = this.stones;
    const isFair = this.pointsOf(mover).length === length >> 1;
    if (isFair) return sideOfStone(rule, length);
    return this.stones[0].owner === mover ? 'first' : 'second';
  }

  private pointsOf(owner: Owner): Point[] {
    return this.stones.filter((stone) => stone.owner === owner).map(({ point }) => point);
  }
}

let replayed: Game[] = [];

/** The last game replayed, move by move. The next is mostly the same, and the clock runs while we read it. */
function replayedGames(rule: Rule, size: Size): Game[] {
  const [start] = replayed;
  const isSame = start?.rule === rule && start.size.width === size.width && start.size.height === size.height;
  if (!isSame) replayed = [Game.start(rule, size)];
  return replayed;
}
