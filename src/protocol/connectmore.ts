/** ConnectMore's protocol, for Connect6 on 19x19. */

import { isAmong } from '../engine/fallback.js';
import { sceneOf } from '../formats/scene.js';
import { textBoard } from '../formats/text-board.js';
import { InputError, quoted } from '../game/errors.js';
import { columnName, parseColumn } from '../game/notation.js';
import { parseRule } from '../game/rules.js';
import type { Point } from '../game/types.js';
import { type Dialect, type Say, splitWord } from './dialect.js';
import type { Player, Request } from './player.js';
import { parseCount } from './settings.js';
import { type Owner, Sheet } from './sheet.js';

/** The window lets people open anywhere. */
const RULE = parseRule('connect6+free');
const SIZE = RULE.size;
const EMPTY = new Sheet(SIZE);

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
  private sheet = EMPTY;

  constructor(
    private readonly player: Player,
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
        this.sheet = EMPTY;
        return text.toLowerCase() === 'black' ? this.move(EMPTY, request) : undefined;
      case 'black':
      case 'white':
        this.sheet = this.withStones(word === 'black' ? BLACK : WHITE, text);
        return;
      case 'next':
        return this.move(this.sheet, request);
      case 'move':
        return this.move(this.withStones(this.sheet.nextOwner, text), request);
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
    this.player.change({ turnMs: 100 * Math.min(Math.max(depth, 1), MAX_DEPTH) ** 2 });
  }

  private withStones(owner: Owner, text: string): Sheet {
    const points = parseTurn(text);
    const taken = points.find((point) =>
      isAmong(
        point,
        this.sheet.stones.map((stone) => stone.point),
      ),
    );
    if (taken) throw new InputError(`${letters(taken)}: the point is taken`);
    return this.sheet.with(owner, points);
  }

  private async move(sheet: Sheet, request: Request): Promise<void> {
    const mover = sheet.nextOwner;
    const game = sheet.game(RULE, mover);
    const { best } = await this.player.chooseTurn(game, request);
    // A turn that wins with its first stone names that stone twice.
    const turn = best.length < game.stonesLeft ? [...best, ...best] : best;
    this.say(`move ${turn.map(letters).join('')}`);
    this.sheet = sheet.with(mover, best);
  }

  private print(): void {
    for (const row of textBoard(sceneOf(this.sheet.game(RULE, this.sheet.nextOwner)))) this.say(row);
  }
}

/** The column, then the row from the bottom. */
function letters({ x, y }: Point): string {
  return (columnName(x) + columnName(SIZE.height - 1 - y)).toUpperCase();
}

/** A lone stone may be written twice. */
function parseTurn(text: string): Point[] {
  if (!/^([a-s]{2}){1,2}$/i.test(text))
    throw new InputError(`${quoted(text)}: a stone is two letters, A to S`);
  return [...new Set(text.toLowerCase().match(/../g))].map(([column, row]) => ({
    x: parseColumn(column),
    y: SIZE.height - 1 - parseColumn(row),
  }));
}
