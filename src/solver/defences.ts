/** The turns that stop a threat, found by solving for the opponent after each. */

import type { Game } from '../game/game.js';
import { cellOf, isOnBoard, LINES, step } from '../game/geometry.js';
import { opponent } from '../game/sides.js';
import type { Point } from '../game/types.js';
import { type Attack, attacksIn } from '../proof/proof.js';
import type { SolveRequest, SolveResult } from './types.js';

/** Every turn gets this many nodes before any gets more, so that a hard one cannot starve the others. */
const FIRST_SLICE = 2000;
const SLICE_GROWTH = 4;

type Turn = readonly Point[];

/** Several solves under one limit. */
interface SolveRun {
  readonly isOver: boolean;
  solve(game: Game, wishes: Pick<SolveRequest, 'detail' | 'nodes'>): SolveResult;
}

export function findDefences(
  run: SolveRun,
  game: Game,
  threat: Attack | undefined,
): { defences: Turn[]; undecided: Turn[] } {
  const keyOf = (turn: Turn): string => `${turn.map((point) => cellOf(game.size, point)).sort()}`;
  const firsts = threat && game.stonesLeft === 2 ? pointsThatMatter(game, threat) : game.legalPoints();
  const candidates = new Map(firsts.map((point): [string, Turn] => [keyOf([point]), [point]]));
  const waiting = new Set(candidates.values());
  const [beaten, proved] = [new Set<Turn>(), new Set<Turn>()];

  function examine(turn: Turn, slice: number): void {
    const played = game.playAll(turn);
    const hasSpareStone = !played.result && played.toMove === game.toMove;
    const { result, attack, nodes } = played.result
      ? { result: played.result.winner === opponent(game.toMove) ? 'win' : 'none', nodes: 0 }
      : run.solve(hasSpareStone ? played.skipTurn() : played, {
          detail: hasSpareStone ? 'tree' : 'nothing',
          nodes: slice,
        });
    if (result !== 'unknown' || nodes < slice) waiting.delete(turn);
    if (result !== 'unknown') (result === 'win' ? beaten : proved).add(turn);
    for (const second of attack ? pointsThatMatter(played, attack) : []) {
      const pair = [...turn, second];
      if (candidates.has(keyOf(pair))) continue;
      candidates.set(keyOf(pair), pair);
      waiting.add(pair);
    }
  }

  /** A pair says nothing new if one of its stones is enough. */
  const isIn = (turns: (turn: Turn) => boolean, pair: Turn): boolean =>
    pair.length > 1 && pair.some((stone) => turns(candidates.get(keyOf([stone])) ?? pair));

  for (let slice = FIRST_SLICE; waiting.size > 0 && !run.isOver; slice *= SLICE_GROWTH) {
    for (const turn of waiting) {
      if (isIn((single) => proved.has(single), turn)) waiting.delete(turn);
      else if (!run.isOver) examine(turn, slice);
    }
  }
  const defences = [...candidates.values()].filter(
    (turn) => !beaten.has(turn) && !isIn((single) => single !== turn && !beaten.has(single), turn),
  );
  return { defences, undecided: defences.filter((turn) => !proved.has(turn)) };
}

/** Connect6: the points that a win uses, and those from which the side to move may make a threat in its course. */
function pointsThatMatter(game: Game, win: Attack): Point[] {
  const { rule, size, toMove, stonesLeft } = game;
  const attacks = attacksIn(win);
  const blocks = attacks.flatMap(({ replies }) => replies.flatMap(({ stones }) => stones));
  const grid = game.grid();
  for (const block of blocks) grid.put(block, toMove);

  const points = [...attacks.flatMap(({ stones }) => stones), ...blocks];
  for (const stone of grid.pointsWith(toMove)) {
    for (const line of LINES) {
      for (let back = 0; back < rule.rowLength; back++) {
        const row = Array.from({ length: rule.rowLength }, (_, index) => step(stone, line, index - back));
        const isOpen = row.every((point) => isOnBoard(point, size) && game.at(point) !== opponent(toMove));
        const missing = row.filter((point) => grid.at(point) !== toMove);
        if (isOpen && missing.length <= stonesLeft + rule.stonesPerTurn) points.push(...missing);
      }
    }
  }
  return points;
}
