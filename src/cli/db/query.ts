import type { Database } from '../../database/database.js';
import {
  type Exploration,
  explore,
  type KeptValue,
  type NextMove,
  plainValue,
} from '../../database/explorer.js';
import { formatValue } from '../../database/value.js';
import { keptVariants, variantName } from '../../database/variant.js';
import { printable } from '../../formats/printable.js';
import type { Game } from '../../game/game.js';
import { type Coords, formatMove, formatMoves } from '../../game/notation.js';
import { colourName, SIDES } from '../../game/sides.js';
import type { Move } from '../../game/types.js';
import { describeStatus } from '../../game/verdict.js';
import { nameFourth, nameOffers } from '../../library/named.js';
import { winRate } from '../../search/score.js';
import { renderBoard } from '../common/board.js';
import { describeFourths } from '../common/fourths.js';
import { counted, headLines, note, print, printJson } from '../common/output.js';
import { type LoadedPosition, readPosition } from '../common/position.js';
import { table } from '../common/table.js';
import type { QueryFlags } from './flags.js';
import { openToAsk } from './open.js';

const STONES_SHOWN = 16;

export async function runQuery(words: readonly string[], flags: QueryFlags): Promise<void> {
  printExploration(openToAsk(flags.db), await readPosition(words, flags), flags);
}

export function printExploration(
  database: Database,
  { game, ruleAssumed }: LoadedPosition,
  { json, coords, player, side, event, since, until }: QueryFlags,
  moreFields: object = {},
): void {
  const known = explore(database, game, { player, side, event, since, until });
  if (json) printJson({ ...toJson(game, known, coords), ...moreFields });
  else
    print(...headLines(game, ruleAssumed), renderBoard(game, { coords }), ...describe(game, known, coords));
  const others = ruleAssumed
    ? keptVariants(database)
        .map(variantName)
        .filter((name) => name !== variantName(game))
    : [];
  if (!json && others.length > 0) note(`the database also holds ${others.join(', ')}`);
}

function toJson(game: Game, known: Exploration, coords?: Coords): object {
  const { rule, size } = game;
  const name = (move: Move): string => formatMove(move, size, coords);
  return {
    rule: rule.name,
    ...known,
    line: known.line.map(name),
    labels: known.labels.map(({ point, text }) => ({ point: name(point), text })),
    moves: known.moves.map((next) => ({ ...next, move: name(next.move) })),
    fourths: known.fourths?.map((fourth) => nameFourth(game, fourth, coords)),
    offers: known.offers && nameOffers(game, known.offers, coords),
  };
}

function describe(game: Game, known: Exploration, coords?: Coords): string[] {
  const { rule, size } = game;
  const { games, results, line, labels, comment, moves } = known;
  const wins = SIDES.map((side) => `${colourName(rule, side)} won ${results[side]}`);
  const [value, chance, depth] = valueCells(known);
  const best = line.length > 0 ? `: ${formatMoves(line.slice(0, STONES_SHOWN), size, coords)}` : '';
  const named = labels.map(({ point, text }) => `${formatMove(point, size, coords)} ${printable(text)}`);
  const rowOf = (next: NextMove): string[] => [
    formatMove(next.move, size, coords),
    ...[next.games, next.results.first, next.results.draw, next.results.second].map(String),
    ...valueCells(next),
  ];
  const head = [
    'Move',
    'Games',
    colourName(rule, 'first'),
    'Draw',
    colourName(rule, 'second'),
    'Value',
    'Win',
    'Depth',
  ];
  return [
    describeStatus(game),
    counted(games, 'game') + (games > 0 ? `: ${wins.join(', ')}, ${results.draw} drawn` : ''),
    value ? `Kept: ${value} (${chance}), depth ${depth}${best}` : 'No analysis is kept',
    ...(comment ? comment.split('\n').map((text) => `> ${printable(text)}`) : []),
    ...(named.length > 0 ? [`Labels: ${named.join(', ')}`] : []),
    ...(moves.length > 0 ? ['', ...table('lrrrrrrr', [head, ...moves.map(rowOf)])] : []),
    ...describeFourths(game, known.fourths ?? (known.offers ? [known.offers] : []), coords),
  ];
}

function valueCells(kept: KeptValue): string[] {
  const value = plainValue(kept);
  if (!value) return ['', '', ''];
  return [formatValue(value), `${Math.round(100 * winRate(value.score))}%`, `${value.depth}`];
}
