import { checkOpenings } from '../../arena/openings/checks.js';
import { shapeOf } from '../../book/book.js';
import type { GameFlags } from '../common/flags.js';
import { type LoadedPosition, loadGame, openSource, withinSource } from '../common/position.js';

/** Every game of a file in any format, each checked as the start of another game. */
export async function readOpenings(path: string, flags: GameFlags): Promise<LoadedPosition[]> {
  const { rule, size, coords } = flags;
  const source = await openSource(path, { rule, size, coords });
  const openings = source.games.map((_, index) => loadGame(source, { rule, size, coords, game: index + 1 }));
  withinSource(source, () => checkOpenings(openings.map(({ game }) => game)));
  return openings;
}

/** The `shapeOf` every opening in these files. */
export async function shapesIn(paths: readonly string[], flags: GameFlags): Promise<Set<string>> {
  const files = await Promise.all(paths.map((path) => readOpenings(path, flags)));
  return new Set(files.flat().map(({ game }) => shapeOf(game)));
}
