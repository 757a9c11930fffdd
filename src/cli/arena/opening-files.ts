import { isMidTurn } from '../../arena/openings/balanced.js';
import { shapeOf } from '../../book/book.js';
import { InputError } from '../../game/errors.js';
import type { Game } from '../../game/game.js';
import type { GameFlags } from '../common/flags.js';
import { type LoadedPosition, loadGame, openSource, withinSource } from '../common/position.js';

/** Every game of a file in any format, each checked as the start of another game. */
export async function readOpenings(path: string, flags: GameFlags): Promise<LoadedPosition[]> {
  const { rule, size, coords } = flags;
  const source = await openSource(path, { rule, size, coords });
  const openings = source.games.map((_, index) => loadGame(source, { rule, size, coords, game: index + 1 }));
  for (const [index, { game }] of openings.entries()) {
    const fault = whyNoOpening(game) ?? whyNotAlike(game, openings[0].game);
    if (!fault) continue;
    withinSource(source, () => {
      throw new InputError(`opening ${index + 1}: ${fault}`);
    });
  }
  return openings;
}

/** The `shapeOf` every opening in these files. */
export async function shapesIn(paths: readonly string[], flags: GameFlags): Promise<Set<string>> {
  const files = await Promise.all(paths.map((path) => readOpenings(path, flags)));
  return new Set(files.flat().map(({ game }) => shapeOf(game)));
}

/** What an engine cannot be told over a protocol. */
export function whyNoOpening(game: Game): string | undefined {
  if (game.result) return 'the game has ended';
  if (game.setup) return 'its stones have no order';
  if (game.moves.includes('pass')) return 'it has a pass';
  return isMidTurn(game) ? 'it ends within a turn' : undefined;
}

function whyNotAlike({ rule, size }: Game, first: Game): string | undefined {
  const isAlike =
    rule.name === first.rule.name && size.width === first.size.width && size.height === first.size.height;
  return isAlike ? undefined : "its rule or size is not the first one's";
}
