/** Version 1 of the page's storage: one game as SGF, under the key `tessera` of a `Storage`. */

import { readSgf } from '../../formats/sgf/read.js';
import type { Clocks, TimeControl } from '../../game/clocks.js';
import { freshSeed } from '../../game/random.js';
import { Round, type SwapChoice } from '../../game/round.js';
import type { Standing } from '../../game/scoring.js';
import type { Move, Setup } from '../../game/types.js';
import { withLiveGame } from '../../play/game-tree.js';
import { MAX_LEVEL } from '../../play/levels.js';
import { LiveGame } from '../../play/live-game.js';
import type { Route } from '../../record/record.js';
import { GameTree } from '../../record/tree.js';
import type { Tab } from '../state/app-state.js';
import { gameToPlay, openGame } from '../state/open-game.js';
import type { Preferences } from '../state/preferences.js';
import type { Shown } from './stored-game.js';

interface Session {
  readonly version: 1;
  readonly tab: Tab;
  readonly preferences: Partial<Preferences>;
  readonly sgf: string;
  readonly setup?: Setup;
  readonly route: Route;
  readonly match?: Match;
}

interface Match {
  /** The level is null between two people. */
  readonly settings: { readonly level: number | null; readonly control: TimeControl };
  readonly standing: Standing;
  readonly clocks: Clocks;
  /** To the position that the match began from. */
  readonly route: Route;
  readonly moves: readonly Move[];
  readonly choices: readonly SwapChoice[];
}

/** The last of the games is the one that was on the board. */
export function readSession(text: string): { games: Shown[]; preferences: Partial<Preferences> } {
  const { version, tab, preferences, sgf, setup, route, match }: Session = JSON.parse(text);
  if (version !== 1) throw new RangeError(`version ${version} is not a session`);
  const tree = GameTree.open({ ...readSgf(sgf, {})[0](), setup }).goTo(route);
  if (!match) return { preferences, games: [{ tab, game: openGame(tree) }] };

  const live = liveGameOf(tree, match);
  if (match.route.length === 0 && !tree.record.info.players) {
    const game = openGame(tab === 'play' ? withLiveGame(tree, live) : tree, { live });
    return { preferences, games: [{ tab, game }] };
  }
  // A match that began within a record would write its names and its result over the record's.
  const study: Shown = { tab: tab === 'play' ? 'analyse' : tab, game: openGame(tree) };
  const played: Shown = { tab: 'play', game: gameToPlay(live) };
  return { preferences, games: tab === 'play' ? [study, played] : [played, study] };
}

function liveGameOf(tree: GameTree, { settings, standing, clocks, route, moves, choices }: Match): LiveGame {
  const round = Round.start(tree.goTo(route).here.game, standing.opener).replay(moves, { choices });
  const seats = ['person', settings.level === null ? 'person' : 'engine'] as const;
  const level = settings.level ?? MAX_LEVEL;
  return LiveGame.resume({ seats, level, seed: freshSeed(), standing, round, clocks });
}
