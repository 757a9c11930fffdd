import { atPlace, InputError } from '../game/errors.js';
import { formatPoint, formatSize, parseSize } from '../game/notation.js';
import { SIDES } from '../game/sides.js';
import type { Size } from '../game/types.js';
import { addLine, type DraftRecord, emptyRecord } from '../record/draft.js';
import { checkLimit } from '../record/limits.js';
import { type GameInfo, type GameRecord, mainLine, withWarnings } from '../record/record.js';
import type { ReadOptions } from './collection.js';
import { type Ending, endingOfWonGame, playersOf } from './gomocup-result.js';
import { isSpoiltRow, type NumberRow, numberRows, pointOnBoard, unexpectedLine } from './number-rows.js';
import { ruleFromHint, unknownRuleWarning } from './rule-hints.js';

export const PSQ_HEADER = /^[ \t"]{0,100}piskvorky\W{1,10}(\d+ ?x ?\d+)?/im;

const REC_SIZE: Size = { width: 20, height: 20 };
/** What Piskvork writes in place of an engine's name. */
const PEOPLE = ['homo-1', 'homo-2'];
/** Such as `2,Renju`. In our own files the number is the winner's colour, and 0 is no winner. */
const OUTCOME = /^"?([012])"?\s*[,;\t]\s*"?([^\s\d",;-][^",;]*)/;
const DRAW: Ending = { result: { winner: null } };
const MOVE_ROW = 'a move such as "8,8,120"';

interface Sections {
  readonly head: NumberRow[];
  readonly moves: NumberRow[];
  readonly trailer: NumberRow[];
}

export function readPsq(text: string, options: ReadOptions): GameRecord {
  const { head, moves, trailer } = splitSections(text, ({ text }) => PSQ_HEADER.test(text));
  const header = head[head.length - 1];
  const size = PSQ_HEADER.exec(header?.text ?? '')?.[1];
  if (!size)
    throw unexpectedLine(
      header ?? { number: 1, offset: 0, text },
      'a header such as "Piskvorky 15x15, 11:11, 0"',
    );
  const [, outcome, league = ''] = trailer.map(({ text }) => OUTCOME.exec(text)).findLast(Boolean) ?? [];
  const stated = {
    size: atPlace(`line ${header.number}`, () => parseSize(size)),
    rule: ruleFromHint(league),
  };
  const record = emptyRecord(options, stated);
  const warnings = league && record.ruleAssumed ? [unknownRuleWarning(league, record.rule)] : [];
  const names = namesIn(trailer.slice(0, 2));
  if (outcome === undefined) return withInfo(withMoves(record, moves, 1), enginesIn(names));
  if (trailer[0].text.includes(PEOPLE[0])) {
    const winner = SIDES[Number(outcome) - 1];
    return withWarnings(withInfo(withMoves(record, moves, 1), winner && { result: { winner } }), warnings);
  }
  return withWarnings(archivedGame(record, moves, outcome !== '0', names), warnings);
}

function archivedGame(
  record: DraftRecord,
  rows: readonly NumberRow[],
  isWon: boolean,
  names: readonly string[],
): GameRecord {
  const points = rows.map(({ numbers: [x, y] }) => ({ x: x - 1, y: y - 1 }));
  const { result, forfeit } = isWon ? endingOfWonGame(points, record.rule, record.size) : DRAW;
  const info = { result, ...(names.length === 2 ? { players: playersOf(names) } : enginesIn(names)) };
  if (!forfeit) return withInfo(withMoves(record, rows, 1), info);
  const move = formatPoint(points[points.length - 1], record.size);
  return withWarnings(withInfo(withMoves(record, rows.slice(0, -1), 1), info), [
    `move ${points.length}, ${move}, lost the game by forfeit, and is left out: ${forfeit}`,
  ]);
}

/** The early Gomocups' records: two names, then moves counted from 0. */
export function readRec(text: string, options: ReadOptions): GameRecord {
  const { head, moves } = splitSections(text, (_, next) => next !== undefined && isMove(next));
  const spoilt = head.slice(-1).find(isSpoiltRow);
  if (spoilt) throw unexpectedLine(spoilt, MOVE_ROW);
  if (head.length < 2)
    throw unexpectedLine(moves[0] ?? head[0], 'a "Piskvorky" header, or two lines of names');
  const record = withMoves(emptyRecord(options, { size: REC_SIZE }), moves, 0);
  return withInfo(record, enginesIn(namesIn(head.slice(-2))));
}

/** Piskvork loads the two lines after the moves as engines, so they name two people, and the rule comes after. */
export function writePsq(record: GameRecord): string {
  const { size, rule, info } = record;
  const moves = mainLine(record).map(({ move, timeMs = 0 }, index) => {
    if (typeof move !== 'object') throw new InputError(`move ${index + 1}: psq cannot hold a pass: use sgf`);
    return `${move.x + 1},${move.y + 1},${Math.round(timeMs)}`;
  });
  const winner = { first: 1, second: 2, none: 0 }[info.result?.winner ?? 'none'];
  const trailer = [...PEOPLE, '-1', `${winner},${rule.name}`];
  return [`Piskvorky ${formatSize(size)}, 0:0, 0`, ...moves, ...trailer, ''].join('\r\n');
}

function isMove({ numbers }: NumberRow): boolean {
  return numbers.length === 2 || numbers.length === 3;
}

function splitSections(text: string, endsHead: (row: NumberRow, next?: NumberRow) => boolean): Sections {
  const rows: NumberRow[] = [];
  for (const row of numberRows(text)) checkLimit(rows.push(row), 'moves in a line');
  const start = rows.findIndex((row, index) => isMove(row) || endsHead(row, rows[index + 1]));
  const headLength = start < 0 ? rows.length : start + Number(!isMove(rows[start]));
  const body = rows.slice(headLength);
  const end = body.findIndex((row) => !isMove(row));
  const trailer = end < 0 ? [] : body.splice(end);
  // Stopping at a damaged move would pass off half of a game as all of it.
  const [stop, next] = trailer;
  const isCode = stop?.numbers.length === 1 && (next === undefined || stop.numbers[0] <= 0 || !isMove(next));
  const isDamaged =
    stop &&
    (/^\d+,$|^\d+,\d+,/.test(stop.text) ||
      stop.numbers.length > 3 ||
      isSpoiltRow(stop) ||
      (!isCode && next && isMove(next)));
  if (isDamaged && !/^0,/.test(stop.text)) throw unexpectedLine(stop, MOVE_ROW);
  return { head: rows.slice(0, headLength), moves: body, trailer };
}

function withMoves(record: DraftRecord, rows: readonly NumberRow[], origin: number): GameRecord {
  const points = rows.map(({ number, numbers: [x, y] }) =>
    pointOnBoard(x - origin, y - origin, record.size, `line ${number}: ${x},${y}`),
  );
  for (const [index, node] of addLine(record.root, points).entries()) {
    const [, , timeMs] = rows[index].numbers;
    if (timeMs > 0) node.timeMs = timeMs;
  }
  // The manager's opening stones took no time.
  const openingStones = rows.findIndex(({ numbers }) => numbers[2] > 0);
  return { ...record, info: openingStones > 0 ? { openingStones } : {} };
}

function withInfo(record: GameRecord, info: GameInfo | undefined): GameRecord {
  return { ...record, info: { ...record.info, ...info } };
}

/** Without the quotes and the empty cells that a spreadsheet adds. */
function namesIn(rows: readonly NumberRow[]): string[] {
  return rows
    .map(({ text }) => text.replace(/^["\s]+|[\s",;]{1,99}$/g, ''))
    .filter((text) => !/^\W*\d+([\s",;]|$)/.test(text) && !PEOPLE.includes(text));
}

/** Only Gomocup's archives list the names in the order of the colours, so elsewhere they are not the players. */
function enginesIn(names: readonly string[]): GameInfo {
  return names.length > 0 ? { extras: { Engines: names.join(', ') } } : {};
}
