// One game of the engine against itself. The same order always gives the same game.
import { Board } from '../board/board.js';
import type { Weights } from '../eval/weights.js';
import { Game } from '../game/game.js';
import { centreOf, distance } from '../game/geometry.js';
import { FREE } from '../game/opening-rules.js';
import { pick, type Random, randomBelow, seededRandom } from '../game/random.js';
import type { Point, Rule, Size } from '../game/types.js';
import { isDecided } from '../search/score.js';
import { Searcher } from '../search/searcher.js';
import { Table } from '../search/table.js';
import type { Line } from '../search/types.js';
import type { PlayedGame, Step } from './data-file.js';

const TABLE_BYTES = 2 ** 19;
const MAX_STONES = 110;
const MAX_OPENING_STONES = 8;
/** An opening is balanced when its score is within this. The bound widens with each one that is not. */
const BALANCE = 120;
const BALANCE_GROWTH = 15;
/** How often a stone goes astray, so that the data holds the kind of position that a search must refute. */
const STRAY_RATE = 0.04;

export class SelfPlayer {
  private readonly board: Board;
  private readonly table = new Table(new ArrayBuffer(TABLE_BYTES));
  private readonly searcher: Searcher;

  constructor(kernels: WebAssembly.Module) {
    this.board = new Board(kernels);
    this.searcher = new Searcher(this.board, this.table);
  }

  play(rule: Rule, size: Size, weights: Weights, nodes: number, seed: number): PlayedGame {
    const random = seededRandom(seed);
    const think = (game: Game, limit: number): Line | undefined => {
      const request = {
        position: game.snapshot(),
        nodes: limit,
        hurry: true,
        seed: randomBelow(random, 2 ** 30),
      };
      return this.searcher.search(request, weights).lines[0];
    };
    this.table.clear();
    let game = balancedOpening(Game.start(withoutOpeningRule(rule), size), random, (some) =>
      think(some, nodes / 3),
    );
    const opening = (game.moves as Point[]).map((point) => this.board.cellOf(point));

    const steps: Step[] = [];
    while (!game.result && game.moveCount < MAX_STONES) {
      const line = think(game, nodes);
      if (!line) break;
      for (const best of line.moves.slice(0, game.stonesLeft)) {
        const played = game.stonesLeft === 1 && random() < STRAY_RATE ? strayFrom(game, best, random) : best;
        steps.push({ played: this.board.cellOf(played), best: this.board.cellOf(best), score: line.score });
        game = game.play(played);
      }
      // The rest of a won game teaches little.
      if (isDecided(line.score) && line.score < 0) break;
    }
    return { opening, steps };
  }
}

export function withoutOpeningRule(rule: Rule): Rule {
  return { ...rule, opening: FREE };
}

function pointNear(game: Game, anchor: Point, reach: number, random: Random): Point | undefined {
  for (let attempt = 0; attempt < 50; attempt++) {
    const offset = (): number => randomBelow(random, 2 * reach + 1) - reach;
    const point = { x: anchor.x + offset(), y: anchor.y + offset() };
    if (game.allows(point)) return point;
  }
  return undefined;
}

function strayFrom(game: Game, best: Point, random: Random): Point {
  const anchor = pick(random, [best, ...game.snapshot().recent]);
  return pointNear(game, anchor, distance(anchor, best) > 1 ? 1 : 2, random) ?? best;
}

/** A cluster of stones anywhere on the board, edges included, with a whole turn to play. */
function scatter(start: Game, random: Random): Game {
  const { width, height } = start.size;
  const anywhere = { x: randomBelow(random, width), y: randomBelow(random, height) };
  const anchor = random() < 0.5 ? anywhere : centreOf(start.size);
  const reach = 2 + randomBelow(random, 3);
  const stones = 2 + randomBelow(random, MAX_OPENING_STONES - 1);
  let game = start;
  while (game.moveCount < stones || game.stonesLeft < game.rule.stonesPerTurn) {
    const point = pointNear(game, anchor, reach, random);
    if (!point) return scatter(start, random);
    game = game.play(point);
  }
  return game;
}

function balancedOpening(start: Game, random: Random, think: (game: Game) => Line | undefined): Game {
  for (let bound = BALANCE; ; bound += BALANCE_GROWTH) {
    const game = scatter(start, random);
    if (!game.result && Math.abs(think(game)?.score ?? Infinity) <= bound) return game;
  }
}
