import { InputError } from '../../game/errors.js';
import type { Game } from '../../game/game.js';
import { formatStones, parseStones, SIZE } from '../../protocol/connectmore/wire.js';
import { type Driver, type EngineAnswer, type Prompt, turnsOf } from './driver.js';
import type { Entrant } from './settings.js';

/** Like ConnectMore's window, it sends the whole game for every turn. The protocol has no clock. */
export class ConnectMoreDriver implements Driver {
  readonly farewell = 'quit';

  constructor(private readonly entrant: Entrant) {}

  greet({ rule, size }: Game): Prompt<true> {
    if (rule.stonesPerTurn !== 2 || size.width !== SIZE.width || size.height !== SIZE.height)
      throw this.unfit();
    return { lines: ['name'], read: (line) => /^name \w/.test(line) || undefined };
  }

  configure(): string[] {
    const { depth, info } = this.entrant.settings;
    return [...(depth ? [`depth ${depth}`] : []), info.vcf === '0' ? 'unvcf' : 'vcf'];
  }

  turn(game: Game): Prompt<EngineAnswer> {
    const turns = turnsOf(game).map(
      ({ side, points }) => `${game.rule.colours[side]} ${formatStones([points[0], points[1] ?? points[0]])}`,
    );
    return { lines: turns.length === 0 ? ['new black'] : ['new xxx', ...turns, 'next'], read: readTurn };
  }

  opening(): never {
    throw this.unfit();
  }

  renjuStep(): never {
    throw this.unfit();
  }

  private unfit(): InputError {
    return new InputError(
      `${this.entrant.settings.name}: ConnectMore's protocol is for connect6 on 19x19 only`,
    );
  }
}

function readTurn(line: string): EngineAnswer | undefined {
  const [, stones] = /^move ([A-Z]+)$/.exec(line) ?? [];
  return stones ? parseStones(stones) : undefined;
}
