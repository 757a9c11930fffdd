import { readData, readGames } from '../../src/training/data-file.js';
import { WHOLE_GAME } from '../../src/training/self-play-game.js';

export const QUICK = ['--nodes', '200', '--threads', '1', '--seed', '1'];
export const UNBRANCHED = [...QUICK, '--branch-nodes', '0'];
export const SETTINGS = { rule: 'freestyle', size: { width: 15, height: 15 }, nodes: 200, seed: 1 };
export const GAME = {
  opening: [1, 2],
  steps: [
    {
      played: 3,
      best: 4,
      score: -29_000,
      tries: [
        { cell: 3480, effort: 15 },
        { cell: 5, effort: 0 },
      ],
    },
    { played: 6, best: 6, tries: [] },
  ],
  result: 'second',
};

/** A data file's games by their numbers. */
export function gamesIn(path: string) {
  const { games } = readData(path);
  return new Map(
    [...games].map(([number, offset]) => [number, readGames(path, [{ offset, ...WHOLE_GAME }])[0]]),
  );
}
