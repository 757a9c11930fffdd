/** Analysis as the lines from which Yixin-Board draws. */

import type { Analysis } from '../../engine/types.js';
import type { Game } from '../../game/game.js';
import { formatMoves } from '../../game/notation.js';
import { winRate } from '../../search/score.js';
import type { CoordinateFormat } from '../gomocup/wire.js';
import type { Settings } from '../settings.js';

/** What the window has asked to be shown after each depth. */
export function liveLines(
  game: Game,
  analysis: Analysis,
  coordinates: CoordinateFormat,
  settings: Settings,
): string[] {
  return [
    ...(settings.detail ? realtimeLines(game, analysis, coordinates) : []),
    ...(settings.winRates ? winRateLines(analysis, coordinates) : []),
  ];
}

function realtimeLines(game: Game, analysis: Analysis, coordinates: CoordinateFormat): string[] {
  const { lines, best, score } = analysis;
  const marks = lines.map(
    ({ moves, mate }) => `${mate && mate < 0 ? 'LOSE' : 'DONE'} ${coordinates.format([moves[0]])}`,
  );
  const live = [
    'REFRESH',
    ...marks,
    `BEST ${coordinates.format([best[0]])}`,
    `VAL ${Math.round(score)}`,
    `PV ${formatMoves(lines[0].moves, game.size)}`,
  ];
  return live.map((text) => `MESSAGE REALTIME ${text}`);
}

/** Only the newer window asks for these. The older would take each for a move. */
function winRateLines({ lines, depth }: Analysis, coordinates: CoordinateFormat): string[] {
  return lines.flatMap(({ moves, score, mate }, index) =>
    [
      `PV ${index}`,
      `NUMPV ${lines.length}`,
      `DEPTH ${depth}`,
      `EVAL ${mate === null ? Math.round(score) : `${mate > 0 ? '+' : '-'}M${Math.abs(mate)}`}`,
      `WINRATE ${winRate(score).toFixed(4)}`,
      `BESTLINE ${coordinates.format(moves)}`,
      'PV DONE',
    ].map((text) => `INFO ${text}`),
  );
}
