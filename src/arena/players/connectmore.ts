import { InputError } from '../../game/errors.js';
import type { Game } from '../../game/game.js';
import type { Point } from '../../game/types.js';
import { type Answer, type Dialect, type Request, turnsOf } from './dialect.js';
import type { Entrant } from './settings.js';

const SIDE = 19;
const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';

/** Like ConnectMore's window, it sends the whole game for every turn. The protocol has no clock. */
export class ConnectMoreDialect implements Dialect {
  readonly farewell = 'quit';

  constructor(private readonly entrant: Entrant) {}

  greet({ rule, size }: Game): Request<true> {
    if (rule.stonesPerTurn !== 2 || size.width !== SIDE || size.height !== SIDE) throw this.unfit();
    return { lines: ['name'], read: (line) => /^name \w/.test(line) || undefined };
  }

  configure(): string[] {
    const { depth, info } = this.entrant.settings;
    return [...(depth ? [`depth ${depth}`] : []), info.vcf === '0' ? 'unvcf' : 'vcf'];
  }

  turn(game: Game): Request<Answer> {
    const turns = turnsOf(game).map(
      ({ side, points }) =>
        `${game.rule.colours[side]} ${letters(points[0])}${letters(points[1] ?? points[0])}`,
    );
    return { lines: turns.length === 0 ? ['new black'] : ['new xxx', ...turns, 'next'], read: readTurn };
  }

  opening(): never {
    throw this.unfit();
  }

  private unfit(): InputError {
    return new InputError(
      `${this.entrant.settings.name}: ConnectMore's protocol is for connect6 on 19x19 only`,
    );
  }
}

function letters({ x, y }: Point): string {
  return LETTERS[x] + LETTERS[SIDE - 1 - y];
}

/** A lone stone may be written twice. */
function readTurn(line: string): Answer | undefined {
  const stones = /^move ((?:[A-Z]{2}){1,2})$/.exec(line)?.[1].match(/../g);
  if (!stones) return undefined;
  return [...new Set(stones)].map(([column, row]) => ({
    x: LETTERS.indexOf(column),
    y: SIDE - 1 - LETTERS.indexOf(row),
  }));
}
