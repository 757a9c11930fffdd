/** What the PGN-like exports of pente.org and PlayOK share: lines of tags, then numbered moves and a result. */

import { atPlace, InputError } from '../../game/errors.js';
import { type Coords, parsePoint } from '../../game/notation.js';
import type { Point, Size } from '../../game/types.js';
import { checkLimit } from '../../record/limits.js';
import type { GameInfo } from '../../record/record.js';
import { filledFacts } from '../facts.js';
import { unexpectedLine } from '../number-rows.js';
import { filledLines, type TextLine } from '../text.js';

export const PGN_TAG = /^[ \t]{0,100}\[[ \t]{0,9}([^="\n\][]{1,60})"(.{0,1000})"[ \t]{0,9}\]/m;

const RESULTS = new Map<string | undefined, GameInfo['result']>([
  ['1-0', { winner: 'first' }],
  ['0-1', { winner: 'second' }],
  ['1/2-1/2', { winner: null }],
]);
const GAME_END = /^(1-0|0-1|1\/2-1\/2|0-0|\?|\*|resigns?|forfeits?)$/i;

/** For rating programs, Gomocup's judge and c-gomoku-cli write PGN with the moves of a sham game of chess. */
export function holdsChess(text: string): boolean {
  const namesGame = /^\s{0,100}\[\s{0,9}game(?:type)?\s/im.test(text);
  return (
    !namesGame && /^\s{0,100}\[plycount |^1\. ?(?:[a-h][34]|N[a-h]3) (?:[a-h][56]|N[a-h]6)\b/im.test(text)
  );
}

/** The first line of each game. */
export function gameStarts(text: string): Omit<TextLine, 'text'>[] {
  const starts: Omit<TextLine, 'text'>[] = [];
  let names: Set<string> | undefined;
  for (const { number, offset, text: line } of filledLines(text)) {
    const name = PGN_TAG.exec(line)?.[1].trim().toLowerCase();
    if (name !== undefined && (!names || names.has(name))) {
      checkLimit(starts.push({ number, offset }), 'games in a file');
      names = new Set();
    }
    names = name === undefined ? undefined : names?.add(name);
  }
  return starts;
}

/** One game's text. It knows which tags were asked for, so that the rest can be kept as they are. */
export class PgnGame {
  /** What stands between the move numbers, up to the result. */
  readonly words: TextLine[] = [];
  private readonly tags = new Map<string, { name: string; value: string; isUsed?: boolean }>();
  private end: string | undefined;

  constructor(
    text: string,
    readonly line: number,
  ) {
    for (const line of filledLines(text, this.line)) {
      const [, name, value] = (PGN_TAG.exec(line.text) ?? []).map((part) => part.trim());
      if (name !== undefined)
        this.tags.set(name.toLowerCase(), { name, value: value.replace(/\\(.)/g, '$1') });
      else if (!this.end) this.addWords(line);
    }
  }

  /** By its name in lower case. */
  tag(name: string): string | undefined {
    const tag = this.tags.get(name);
    if (tag) tag.isUsed = true;
    return tag?.value;
  }

  /** The winner is the side of the player who is named first. */
  get result(): GameInfo['result'] {
    return RESULTS.get(this.tag('result')) ?? RESULTS.get(this.end);
  }

  /** Call it last: the tags that nothing has asked for become extras. */
  facts(tags: Readonly<Record<string, string | undefined>>): Pick<GameInfo, 'tags' | 'extras'> {
    const date = this.tag('date')
      ?.replace(/^(\d\d)\/(\d\d)\/(\d{4})$/, '$3-$1-$2')
      .replaceAll('.', '-');
    const common = { EV: this.tag('event'), PC: this.tag('site'), RO: this.tag('round'), DT: date };
    const unused = [...this.tags.values()].filter(({ isUsed }) => !isUsed);
    return {
      tags: filledFacts({ ...common, ...tags }),
      extras: filledFacts(Object.fromEntries(unused.map(({ name, value }) => [name, value]))),
    };
  }

  /** For the sites that repeat the result after the last move. */
  requireEnd(): void {
    if (this.end) return;
    const line = this.words.at(-1)?.number ?? this.line;
    throw new InputError(`line ${line}: the file is cut short: no result follows the moves`);
  }

  private addWords(line: TextLine): void {
    checkLimit(line.text.length, 'characters in a line');
    for (const text of line.text.match(/\d+\.+|[^\s,]+/g) ?? []) {
      if (GAME_END.test(text)) {
        this.end = text;
        return;
      }
      if (!text.endsWith('.')) checkLimit(this.words.push({ ...line, text }), 'moves in a line');
    }
  }
}

export function pointsOf(words: readonly TextLine[], size: Size, coords: Coords): Point[] {
  return words.map((word, index) => {
    if (!/^[a-z]\d+$/i.test(word.text)) throw unexpectedLine(word, 'a move such as K10');
    return atPlace(`line ${word.number}, move ${index + 1}`, () => parsePoint(word.text, size, coords));
  });
}
