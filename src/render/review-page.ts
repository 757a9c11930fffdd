import { escapeMarkup } from '../formats/printable.js';
import type { Game } from '../game/game.js';
import { openingName } from '../game/named-openings.js';
import { type Coords, formatMove, formatMoves, formatSize } from '../game/notation.js';
import { colourName, SIDES } from '../game/sides.js';
import { describeCounts, describeStatus } from '../game/verdict.js';
import { joinComments } from '../record/record.js';
import { statusAt } from '../record/result.js';
import type { GameTree } from '../record/tree.js';
import { ownNotes } from '../review/additions.js';
import {
  adviceFor,
  betterTurn,
  describeMove,
  FLAW_MARKS,
  faultsOf,
  firstSideRate,
  type MoveReview,
  percent,
  type Review,
  summarise,
} from '../review/model.js';
import { reviewedLine } from '../review/reviewed-line.js';
import { PAGE_SCRIPT, PAGE_STYLE } from './review-page-assets.js';
import { type SceneOptions, sceneOf } from './scene.js';
import { svgAround, svgShapes } from './svg.js';

/** What the page shows after a move. A board is a list of places in the page's one list of shapes. */
interface Step {
  readonly title: string;
  readonly text: string;
  readonly board: readonly number[];
  readonly betterBoard?: readonly number[];
  readonly refutedBoard?: readonly number[];
}

const GRAPH = { width: 600, height: 150 };
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/** One page that needs no other file: a board to step through, a win-rate graph and the moves. The tree is at the last. */
export function writeReviewPage(tree: GameTree, review: Review, coords?: Coords): string {
  const { record } = tree;
  const { game, moves } = review;
  const { rule, size } = game;
  const nameOf = (side: (typeof SIDES)[number]): string =>
    record.info.players?.[side] || colourName(rule, side);
  const title = escapeMarkup(SIDES.map(nameOf).join(' – '));
  const facts = [
    `${rule.name}${record.ruleAssumed ? ' (assumed)' : ''}, ${formatSize(size)}`,
    rule.renjuBans && openingName(game),
    record.info.tags?.EV,
    record.info.tags?.DT,
    statusAt(tree),
    coords === 'go' && 'columns skip i',
  ];
  // No `<` is left that could end the script.
  const data = JSON.stringify(stepsOf(tree, review, coords)).replaceAll('<', '\\u003c');
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${title}: a review by Tessera</title>
<link rel="icon" href="data:,">
<style>${PAGE_STYLE}</style>
<header><h1>${title}</h1><p>${escapeMarkup(facts.filter(Boolean).join(' · '))}</p></header>
<main>
<section class="board">
${svgAround(sceneOf(game, { coords }), '<g id="stones"></g>')}
<nav>
<button id="first" aria-label="First move">«</button><button id="back" aria-label="Previous move">‹</button>
<button id="better" aria-pressed="false">Better line</button>
<button id="refuted" aria-pressed="false">Refutation</button>
<button id="next" aria-label="Next move">›</button><button id="last" aria-label="Last move">»</button>
</nav>
</section>
<section class="notes">
<div class="card" aria-live="polite"><h2 id="title"></h2><p id="text"></p></div>
<figure>${graphOf(review)}<figcaption>${colourName(rule, 'first')}'s win rate, move by move</figcaption></figure>
<ul>${summarise(review, coords)
    .map((line) => `<li>${line}</li>`)
    .join('')}</ul>
<div class="moves"><table>
<thead><tr><th>Move<th>Played<th>Win rate<th>Loss<th>Better<th>Remark</thead>
<tbody>${moves.map((move, index) => rowOf(game, move, index + 1, coords)).join('\n')}</tbody>
</table></div>
</section>
</main>
<script type="application/json" id="review">${data}</script>
<script>${PAGE_SCRIPT}</script>
</html>
`;
}

/** Step 0 is the position before the first move reviewed. */
function stepsOf(tree: GameTree, review: Review, coords?: Coords): { shapes: string[]; steps: Step[] } {
  const { game, moves } = review;
  const places = new Map<string, number>();
  const boardOf = (position: Game, options: SceneOptions): number[] =>
    svgShapes(sceneOf(position, { coords, threats: true, ...options })).map((shape) => {
      if (!places.has(shape)) places.set(shape, places.size);
      return places.get(shape) as number;
    });
  const comments = reviewedLine(tree, review).map(({ data }) =>
    joinComments(data.title, ownNotes(data).comment),
  );

  let position = game;
  for (const _ of moves) position = position.previous ?? position;
  const start = boardOf(position, { numbers: true });
  const steps: Step[] = [
    { title: describeStatus(position), text: 'The arrow keys step through the game.', board: start },
  ];
  for (const move of moves) {
    const line = adviceFor(move);
    const betterBoard = line.length > 0 ? boardOf(position, { line }) : undefined;
    position = position.play(move.move);
    const { stones: marked, refutation = [] } = move.explanation ?? {};
    const refutedBoard =
      refutation.length > 0
        ? boardOf(position.playAll(move.turn.slice(1)), { marked, line: refutation })
        : undefined;
    const taken = game.rule.captures && `Stones taken: ${describeCounts(game, position.captured)}`;
    steps.push({
      title: `${move.number}. ${colourName(game.rule, move.side)} ${markedMove(game, move, coords)}`,
      text: [describeMove(game, move, coords), taken, comments[move.number - 1]].filter(Boolean).join('\n'),
      board: boardOf(position, { numbers: true, marked }),
      betterBoard,
      refutedBoard,
    });
  }
  return { shapes: [...places.keys()], steps };
}

function markedMove({ size }: Game, { move, flaw }: MoveReview, coords?: Coords): string {
  return formatMove(move, size, coords) + (flaw ? FLAW_MARKS[flaw] : '');
}

function rowOf(game: Game, move: MoveReview, step: number, coords?: Coords): string {
  const cells = [
    move.number,
    `<i class="${game.rule.colours[move.side]}"></i>${markedMove(game, move, coords)}`,
    percent(move.winRate),
    move.loss === null ? '–' : percent(move.loss),
    formatMoves(betterTurn(move), game.size, coords),
    move.loss === null ? 'opening' : faultsOf(move).join(', '),
  ];
  return `<tr data-step="${step}" class="${move.flaw ?? ''}"><td>${cells.join('<td>')}`;
}

/** The first side's colour fills the graph up to its win rate. Each move has a column to click. */
function graphOf({ game, moves }: Review): string {
  const { width, height } = GRAPH;
  const column = width / moves.length;
  const points = moves.map((move, index) => [(index + 0.5) * column, (1 - firstSideRate(move)) * height]);
  const outline = [[0, points[0][1]], ...points, [width, points[points.length - 1][1]]]
    .map((point) => point.map((value) => value.toFixed(1)).join(' '))
    .join('L');
  const columns = moves.map(({ flaw }, index) => {
    const [x, y] = points[index];
    const dot = flaw ? `<circle class="${flaw}" cx="${x.toFixed(1)}" cy="${y.toFixed(1)}" r="5"/>` : '';
    const place = `x="${(index * column).toFixed(1)}" width="${column.toFixed(1)}" height="${height}"`;
    return `<rect data-step="${index + 1}" ${place}/>${dot}`;
  });
  const { first, second } = game.rule.colours;
  return `<svg class="graph" viewBox="0 -6 ${width} ${height + 12}" role="img" aria-label="Win rate">
<rect class="${second}" y="-6" width="${width}" height="${height + 12}"/>
<path class="${first}" d="M${outline}V${height + 6}H0Z"/>
<path class="even" d="M0 ${height / 2}H${width}"/>
${columns.join('')}</svg>`;
}
