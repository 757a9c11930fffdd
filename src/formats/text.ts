/** The text of a file, as lines. */

const DOS_END_OF_FILE = '\x1a';
const ESCAPE = '\x1b';
const COLOUR_CODE = new RegExp(`${ESCAPE}\\[[\\d;]{0,40}m`, 'g');

/** Replacing millions of line ends in one call takes five times the memory of the text. */
const LONG_RUN = /\r[\s\S]{0,50000}\r*\n?/g;

/** Without a BOM or padding, and with `\n` for every kind of line end. */
export function normaliseText(text: string): string {
  return text
    .replaceAll('\ufeff', '')
    .replaceAll('\0', '')
    .replaceAll(DOS_END_OF_FILE, '')
    .replace(LONG_RUN, withLineFeeds);
}

/** Text copied from a terminal. In SGF the bracket of a colour's code would swallow the next move. */
export function withoutColours(text: string): string {
  return text.replace(COLOUR_CODE, '');
}

function withLineFeeds(text: string): string {
  return text.split(/\r+\n?/).join('\n');
}

/** The lines that hold anything, trimmed, each with its number in the file. */
export function* filledLines(text: string, firstNumber = 1): Generator<TextLine> {
  for (let start = 0, number = firstNumber; start < text.length; number++) {
    const lineBreak = text.indexOf('\n', start);
    const end = lineBreak < 0 ? text.length : lineBreak;
    const line = text.slice(start, end).trim();
    // A spreadsheet saves an empty row as its separators, and a forum fences text with backticks.
    if (/[^,;"`\s]/.test(line)) yield { number, offset: start, text: line };
    start = end + 1;
  }
}

/** A spreadsheet's error also starts with `#`, and must not hide the row that it spoils. */
export function isComment({ text }: TextLine): boolean {
  return text.startsWith('#') && !/^#(DIV\/0!|N\/A|NAME\?|NULL!|NUM!|REF!|VALUE!)/i.test(text);
}

export interface TextLine {
  readonly number: number;
  /** Where it starts in the text. */
  readonly offset: number;
  readonly text: string;
}

/** The line and column of an offset. It counts on from the last place asked for, as a collection's faults come in order. */
export function placesIn(text: string): (offset: number) => string {
  let [line, start] = [1, 0];
  let end = text.indexOf('\n');
  return (offset) => {
    if (offset < start) [line, start, end] = [1, 0, text.indexOf('\n')];
    for (; end >= 0 && end < offset; end = text.indexOf('\n', start)) [line, start] = [line + 1, end + 1];
    return `line ${line}, column ${offset - start + 1}`;
  };
}
