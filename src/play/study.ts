/** The engine's searches as people ask for them: for the margin where a rule counts points. */

import type { Engine } from '../engine/engine.js';
import { withSomeLimit } from '../engine/limits.js';
import { isInOpening } from '../engine/opening-worth.js';
import { requestFor } from '../engine/request.js';
import { withProvenLine } from '../engine/strategy/proven-win.js';
import type { Analysis, Finding } from '../engine/types.js';
import { OptionError } from '../game/errors.js';
import type { Game } from '../game/game.js';
import { balance } from './balance.js';
import type { Offered } from './decision.js';
import { offersSearch } from './opening/fifths.js';
import { analyseFourths } from './opening/fourths.js';
import { analyseForPoints, chooseForPoints, type PointsFinding, type PointsOptions } from './points.js';

export const DEFAULT_STUDY_MS = 5000;

export interface StudyOptions extends PointsOptions {
  /** Find the one or two stones that leave the game most even, in place of the best. */
  readonly balance?: 1 | 2;
  /** After four Renju stones: a line for each of the best so many fifth stones, no two of which clash. */
  readonly offers?: number;
}

export type Study = PointsFinding & Offered;

/** Refuses whatever `study` would, and what it would pass over. */
export function checkStudy(game: Game, options: StudyOptions): void {
  const { offers, lines, balance, distinct } = options;
  requestFor(game, options);
  if (offers) offersSearch(game, offers, options);
  if (offers && (lines ?? offers) !== offers)
    throw new OptionError('lines', 'there is a line for each offer');
  if (balance && distinct) throw new OptionError('distinct', 'it does not go with a balance');
}

/** It ends by itself even when no limit is given. */
export function study(engine: Engine, game: Game, options: StudyOptions): Promise<Study> {
  const limited = withSomeLimit(options, { timeMs: DEFAULT_STUDY_MS });
  if (options.offers) {
    const search = engine.analyse(game, { ...limited, ...offersSearch(game, options.offers, options) });
    // White keeps the offer that is worst for Black.
    return search.then((found) => ({ ...found, keptOffer: found.lines.at(-1)?.moves[0] }));
  }
  if (options.balance) return balance(engine, game, options.balance, limited);
  if (isInOpening(game, 3)) return analyseFourths(engine, game, limited);
  return game.rule.points ? analyseForPoints(engine, game, limited) : analyseOrRecall(engine, game, limited);
}

/** A strategy knows one line. Any further ones are searched for. */
async function analyseOrRecall(engine: Engine, game: Game, options: StudyOptions): Promise<Finding> {
  const proven = await engine.provenWin(game, options);
  if (!proven) return engine.analyse(game, options);
  options.onProgress?.(proven);
  if ((options.lines ?? 1) === 1) return proven;
  const onProgress = (found: Analysis): void => options.onProgress?.(withProvenLine(game, proven, found));
  return withProvenLine(game, proven, await engine.analyse(game, { ...options, onProgress }));
}

export function playTurn(engine: Engine, game: Game, options: PointsOptions): Promise<PointsFinding> {
  return game.rule.points ? chooseForPoints(engine, game, options) : engine.chooseTurn(game, options);
}
