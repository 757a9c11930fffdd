/** Random records with every kind of note that a format can hold, for round trips through the shell and the page. */

import { Game } from '../../src/game/game.js';
import { centreOf } from '../../src/game/geometry.js';
import { formatMove, parseSize } from '../../src/game/notation.js';
import { pick, randomBelow } from '../../src/game/random.js';
import { parseRule } from '../../src/game/rules.js';
import { gameAfter } from '../../src/record/replay.js';

/** Pieces that mean something to one format or another, and several scripts. */
const WORDS = [
  ']',
  '[',
  '\\',
  ':',
  ';B[aa]',
  ')',
  '(',
  '"',
  '<b>',
  '&amp;',
  'good',
  '五目',
  '黒の勝ち',
  'ход',
  'é',
  '🙂',
];
const RULES = ['renju', 'freestyle', 'renju', 'pente', 'connect6', 'ninuki+points'];
const SHAPES = ['circle', 'square', 'triangle', 'cross'];

/** `format` is `sgf` or `renlib`. Every move in the record is legal, and no line ends the game. */
export function notedRecord(random, format) {
  const isSgf = format === 'sgf';
  const rule = parseRule(isSgf ? pick(random, RULES) : 'renju');
  const size = parseSize(isSgf ? pick(random, [15, 19, '20x15', 59]) : 15);
  const sometimes = (make) => (random() < 0.3 ? make() : undefined);
  const some = (most, make) => Array.from({ length: 1 + randomBelow(random, most) }, make);
  const line = () => some(4, () => pick(random, WORDS)).join(pick(random, ['', ' ']));
  const text = () => some(3, line).join('\n');
  const point = () => ({ x: randomBelow(random, size.width), y: randomBelow(random, size.height) });
  const distinct = (moves) => [...new Map(moves.map((move) => [formatMove(move, size), move])).values()];
  const points = (most) => distinct(some(most, point));

  const notes = () => ({
    title: sometimes(line),
    comment: sometimes(text),
    labels: sometimes(() => points(3).map((at) => ({ point: at, text: line() }))),
    marked: sometimes(() => true),
    isStart: sometimes(() => true),
    ...(isSgf && {
      marks: sometimes(() => points(3).map((at) => ({ point: at, shape: pick(random, SHAPES) }))),
      flaw: sometimes(() => pick(random, ['inaccuracy', 'mistake', 'blunder'])),
      timeMs: sometimes(() => randomBelow(random, 100_000)),
      properties: sometimes(() => ({ [pick(random, ['BL', 'V', 'AR', 'MULTIGOGM'])]: some(2, text) })),
    }),
  });

  function actionsAt(game, depth) {
    const moves = game.moveCount === 0 && !game.setup ? [centreOf(size)] : [];
    const count = depth < 3 || random() < 0.3 ? 2 : 1;
    for (let tries = 0; moves.length < count && tries < 20; tries++) {
      const move = random() < 0.1 ? 'pass' : point();
      if (game.allows(move) && !game.play(move).result) moves.push(move);
    }
    const actions = distinct(moves).map((move) => ({ move, side: game.toMove }));
    const empty = game.stones('first').slice(0, 1);
    const edit = { first: [], second: [], empty, toMove: game.toMove };
    return isSgf && game.moveCount > 0 && empty.length > 0 && random() < 0.1
      ? [...actions, { edit }]
      : actions;
  }

  function nodeAt(game, depth, action = {}) {
    const actions = depth < 2 + randomBelow(random, 7) ? actionsAt(game, depth) : [];
    const children = actions.map((next) =>
      nodeAt(gameAfter(game, { ...next, children: [] }), depth + 1, next),
    );
    return { ...action, ...notes(), children };
  }

  const setup = isSgf ? sometimes(() => setupOf(points(8), rule, random)) : undefined;
  const info = !isSgf
    ? {}
    : {
        players: { first: sometimes(line), second: line() },
        result: pick(random, [
          undefined,
          { winner: null },
          { winner: 'first', by: 'R' },
          { winner: 'second', by: '' },
        ]),
        openingStones: sometimes(() => 2),
        swaps: sometimes(() => some(5, () => random() < 0.5)),
        offers: sometimes(() => points(7)),
        offerCount: sometimes(() => 8),
        tags: { EV: line(), ...sometimes(() => ({ GC: text(), BR: '2d' })) },
        extras: sometimes(() => ({ TimeControl: line() })),
      };
  return { rule, ruleAssumed: false, size, setup, info, root: nodeAt(Game.start(rule, size, setup), 0) };
}

function setupOf(stones, rule, random) {
  return {
    first: stones.filter((_, index) => index % 2 === 0),
    second: stones.filter((_, index) => index % 2 === 1),
    toMove: pick(random, ['first', 'second']),
    captured: { first: rule.captures ? 2 : 0, second: 0 },
    stonesLeft: rule.stonesPerTurn > 1 ? pick(random, [1, 2]) : undefined,
  };
}

/** All that a record says, for `toEqual`. The order of labels and marks means nothing, and sides follow from the rule. */
export function contentOf({ rule, size, setup, info, root }) {
  const sorted = (list) => list?.map((item) => JSON.stringify(item)).sort();
  const nodeOf = ({ side: _, labels, marks, children, ...rest }) => ({
    ...rest,
    labels: sorted(labels),
    marks: sorted(marks),
    children: children.map(nodeOf),
  });
  return { rule: rule.name, size, setup, info, root: nodeOf(root) };
}
