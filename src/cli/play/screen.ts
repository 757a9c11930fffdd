import { stripVTControlCharacters } from 'node:util';

/** The lines that come after a scene and should not push it off the screen: the last move, and the prompt. */
const LINES_AROUND = 3;
const GAP = 2;
const NARROWEST_NOTES = 24;

/** Both are undefined where the output is no terminal. */
export interface Screen {
  readonly rows?: number;
  readonly columns?: number;
}

/** The notes go under the board, or beside it where the screen is too low for that and wide enough. */
export function arranged(board: readonly string[], notes: readonly string[], screen: Screen): string[] {
  const { rows = Infinity, columns = 0 } = screen;
  const widthOf = (line: string): number => stripVTControlCharacters(line).length;
  const indent = Math.max(...board.map(widthOf)) + GAP;
  const room = columns - indent - 1;
  const under = ['', ...board, ...notes];
  if (under.length + LINES_AROUND <= (rows || Infinity) || room < NARROWEST_NOTES) return under;

  // A note breaks after a comma or a colon if it can, so that a name keeps its number.
  const fits = `\\S.{0,${room - 1}}`;
  const piece = new RegExp(`${fits}(?:$|(?<=[,:])(?= ))|${fits}(?= )`, 'g');
  const beside = notes.flatMap((note) => note.match(piece) ?? []);
  return Array.from({ length: Math.max(board.length, beside.length) }, (_, row) => {
    const line = board[row] ?? '';
    return beside[row] ? line + ' '.repeat(indent - widthOf(line)) + beside[row] : line;
  });
}
