/** `play --coach`: a blunder is explained before it stands. */

import { describeWarning } from '../../coach/warning.js';
import { type Coords, formatMoves } from '../../game/notation.js';
import { warningJob } from '../../library/coach-jobs.js';
import type { LiveGame } from '../../play/live-game.js';
import { renderBoard } from '../common/board.js';
import type { RunJob } from '../common/jobs.js';
import { colours, print } from '../common/output.js';
import type { Keyboard } from './keyboard.js';

type Choice = 'play' | 'take back' | 'leave';

const CHOICES = new Map<string, Choice>([
  ['y', 'take back'],
  ['yes', 'take back'],
  ['undo', 'take back'],
  ['n', 'play'],
  ['no', 'play'],
  ['quit', 'leave'],
  ['exit', 'leave'],
]);

/** What to do with the turn that led to `live`. One that is warned of stands only if the player says so. */
export async function askCoach(
  live: LiveGame,
  runJob: RunJob,
  keyboard: Keyboard,
  coords?: Coords,
): Promise<Choice> {
  const { game } = live;
  const { result: warning } = await runJob(warningJob(live), game, {});
  if (!warning) return 'play';
  const { refutation, stones } = warning.explanation;
  print('', renderBoard(game, { coords, line: refutation, marked: stones }));
  print(colours.yellow(`Coach: ${describeWarning(game, warning, coords)}`));
  if (refutation.length > 0) print(`Refutation: ${formatMoves(refutation, game.size, coords)}`);
  for (;;) {
    const line = ((await keyboard.ask('Take it back? yes or no> ')) ?? 'quit').toLowerCase();
    const choice = CHOICES.get(line);
    if (choice) return choice;
  }
}
