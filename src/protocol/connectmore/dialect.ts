/** ConnectMore's protocol, for Connect6 on 19x19. */

import { isAmong } from '../../engine/fallback.js';
import { InputError, quoted } from '../../game/errors.js';
import { isOnBoard } from '../../game/geometry.js';
import { parseRule } from '../../game/rules.js';
import type { Point } from '../../game/types.js';
import { sceneOf } from '../../render/scene.js';
import { textBoard } from '../../render/text-board.js';
import type { Brain, Request } from '../brain.js';
import { type Dialect, type Say, splitWord } from '../dialect.js';
import { parseCount } from '../gomocup/info.js';
import { type Owner, StoneList } from '../stone-list.js';
import { formatStones, parseStones, SIZE } from './wire.js';

/** The window lets people open anywhere. */
const RULE = parseRule('connect6+free');
const EMPTY = new StoneList(SIZE);

/** This protocol names colours, so we simply keep Black's stones as ours. */
const BLACK: Owner = 'us';
const WHITE: Owner = 'them';

const DEFAULT_DEPTH = 4;
const MAX_DEPTH = 20;

const HELP =
  'commands: name, new black, new white, black XXXX, white XXXX, next, move XXXX, depth N, print, quit';

export function opensConnectMore(firstLine: string): boolean {
  return firstLine.toLowerCase() === 'name';
}

export class ConnectMore implements Dialect {
  readonly farewells = ['exit', 'quit'];
  private list = EMPTY;

  constructor(
    private readonly brain: Brain,
    private readonly say: Say,
  ) {
    this.setDepth(DEFAULT_DEPTH);
  }

  /** The window skips every line that is not a move. */
  refusal(cause: string): string {
    return `error: ${cause}`;
  }

  async obey(line: string, request: Request): Promise<void> {
    const [word, text] = splitWord(line);
    switch (word) {
      case 'name':
        return this.say('name Tessera');
      case 'new':
        this.list = EMPTY;
        return text.toLowerCase() === 'black' ? this.move(EMPTY, request) : undefined;
      case 'black':
      case 'white':
        this.list = this.withStones(word === 'black' ? BLACK : WHITE, text);
        return;
      case 'next':
        return this.move(this.list, request);
      case 'move':
        return this.move(this.withStones(this.list.nextOwner, text), request);
      case 'depth':
        return this.setDepth(parseCount(text));
      case 'vcf':
      case 'unvcf':
        return;
      case 'print':
        return this.print();
      case 'help':
        return this.say(HELP);
      default:
        throw new InputError(`unknown command ${quoted(word)}; ${HELP}`);
    }
  }

  /** There is no clock, and the window's depths are another engine's plies, so each stands for a time. */
  private setDepth(depth: number): void {
    this.brain.change({ turnMs: 100 * Math.min(Math.max(depth, 1), MAX_DEPTH) ** 2 });
  }

  private withStones(owner: Owner, text: string): StoneList {
    const points = parseTurn(text);
    const taken = points.find((point) =>
      isAmong(
        point,
        this.list.stones.map((stone) => stone.point),
      ),
    );
    if (taken) throw new InputError(`${formatStones([taken])}: the point is taken`);
    return this.list.with(owner, points);
  }

  private async move(list: StoneList, request: Request): Promise<void> {
    const mover = list.nextOwner;
    const game = list.game(RULE, mover);
    const { best } = await this.brain.chooseTurn(game, request);
    // A turn that wins with its first stone names that stone twice.
    const turn = best.length < game.stonesLeft ? [...best, ...best] : best;
    this.say(`move ${formatStones(turn)}`);
    this.list = list.with(mover, best);
  }

  private print(): void {
    for (const row of textBoard(sceneOf(this.list.game(RULE, this.list.nextOwner)))) this.say(row);
  }
}

function parseTurn(text: string): Point[] {
  const points = parseStones(text);
  if (points?.every((point) => isOnBoard(point, SIZE))) return points;
  throw new InputError(`${quoted(text)}: a stone is two letters, A to S`);
}
