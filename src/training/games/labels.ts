// What a search's last finished depth teaches about each stone of a turn.
import type { SearchedTurn } from '../../search/types.js';
import { FULL_EFFORT, MAX_TRIES, REFUTED, type SelfPlayStep } from '../self-play-game.js';

/** The tries for the next stone, after those `placed`. A stone is refuted if every turn that holds it is. */
function triesAfter(placed: readonly number[], turns: readonly SearchedTurn[]): SelfPlayStep['tries'] {
  const byCell = new Map<number, { cell: number; nodes: number; isLost: boolean }>();
  let allNodes = 0;
  for (const { cells, nodes, isLost } of turns) {
    if (!placed.every((cell) => cells.includes(cell))) continue;
    for (const cell of cells) {
      if (placed.includes(cell)) continue;
      const known = byCell.get(cell);
      byCell.set(cell, {
        cell,
        nodes: nodes + (known?.nodes ?? 0),
        isLost: isLost && (known?.isLost ?? true),
      });
      allNodes += nodes;
    }
  }
  return [...byCell.values()]
    .sort((a, b) => b.nodes - a.nodes)
    .slice(0, MAX_TRIES)
    .map(({ cell, nodes, isLost }) => {
      const effort = Math.max(Math.round(FULL_EFFORT * Math.sqrt(nodes / Math.max(allNodes, 1))), 1);
      return { cell, effort: isLost ? REFUTED : effort };
    });
}

/** `finished` holds that depth's turns, the best first, or none if no depth has a say. */
export function stepsOf(turn: readonly number[], finished: readonly SearchedTurn[]): SelfPlayStep[] {
  const [best] = finished;
  return turn.map((played, index) => {
    const placed = turn.slice(0, index);
    const isLabelled =
      best && index < best.cells.length && placed.every((cell, at) => cell === best.cells[at]);
    if (!isLabelled) return { played, best: played, tries: [] };
    return { played, best: best.cells[index], score: best.score, tries: triesAfter(placed, finished) };
  });
}
