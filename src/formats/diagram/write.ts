import { type Coords, formatMove } from '../../game/notation.js';
import { colourName, SIDES } from '../../game/sides.js';
import { describeCounts } from '../../game/verdict.js';
import { type GameRecord, mainMoves } from '../../record/record.js';
import { finalStones, type Replay, replayRecord } from '../../record/replay.js';
import { cellWidth, framed } from './frame.js';

const MOVES_PER_LINE = 10;

/** With the moves, if they lead from an empty board; otherwise with the side to move and the captures. */
export function writeDiagram(record: GameRecord, { coords }: { readonly coords?: Coords }): string {
  const replay = replayRecord(record, { coords, keepAfterEnd: true });
  const { game } = replay;
  const { rule, size, captured } = game;
  const lines = [`Rule: ${rule.name}   X=Black   O=White`, ...boardOf(replay, coords)];
  const stones = rule.stonesPerTurn === 1 ? '' : game.stonesLeft === 1 ? ', one stone' : ', two stones';
  if (!game.result || game.setup) lines.push(`${colourName(rule, game.toMove)} to move${stones}`);
  if (rule.captures) lines.push(`Stones taken: ${describeCounts(game, captured)}`);
  const moves = game.setup
    ? []
    : mainMoves(record).map((move, index) => `${index + 1}. ${formatMove(move, size, coords)}`);
  while (moves.length > 0) lines.push(moves.splice(0, MOVES_PER_LINE).join('  '));
  return `${lines.join('\n')}\n`;
}

function boardOf(replay: Replay, coords?: Coords): string[] {
  const { rule, size } = replay.game;
  const width = cellWidth(size, 1, coords);
  const rows = Array.from({ length: size.height }, () => Array<string>(size.width).fill('.'.padStart(width)));
  const stones = finalStones(replay);
  for (const side of SIDES) {
    for (const { x, y } of stones[side])
      rows[y][x] = (rule.colours[side] === 'black' ? 'X' : 'O').padStart(width);
  }
  return framed(rows, width, coords);
}
