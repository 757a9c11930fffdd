/** What may start a game between engines, or a book. */

import { InputError } from '../../game/errors.js';
import type { Game } from '../../game/game.js';
import { proposedStones } from '../../game/opening-rules.js';

/** A list of openings shares one rule and one size. */
export function checkOpenings(games: readonly Game[]): void {
  checkEach(games, (game) => whyNoOpening(game) ?? whyNotAlike(game, games[0]));
}

/** The protocol cannot ask an engine to finish a proposal, so no opening of a match may stop within one. */
export function checkProposals(games: readonly Game[]): void {
  checkEach(games, ({ rule, moveCount }) => {
    const least = proposedStones(rule.opening);
    return moveCount > 0 && moveCount < least ? `${rule.name} needs at least ${least} stones` : undefined;
  });
}

export function checkBookRoot(game: Game): void {
  const fault = whyNoOpening(game) ?? (game.captured.first + game.captured.second > 0 && 'it has a capture');
  if (fault) throw new InputError(`a book cannot grow from this position: ${fault}`);
}

/** Between the two stones of a Connect6 turn. */
export function isMidTurn(game: Game): boolean {
  return game.moveCount > 0 && game.stonesLeft < game.rule.stonesPerTurn;
}

function checkEach(games: readonly Game[], whyNot: (game: Game) => string | undefined): void {
  for (const [index, game] of games.entries()) {
    const fault = whyNot(game);
    if (fault) throw new InputError(`opening ${index + 1}: ${fault}`);
  }
}

/** What an engine cannot be told over a protocol. */
function whyNoOpening(game: Game): string | undefined {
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
