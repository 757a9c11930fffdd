import { describe, expect, test } from 'vitest';
import { Game } from '../../src/game/game.js';
import { pointOf } from '../../src/game/geometry.js';
import { pick, type Random, randomBelow, seededRandom, shuffled } from '../../src/game/random.js';
import { parseRule } from '../../src/game/rules.js';
import { LemmaChecker } from '../../src/proof/lemmas/checker.js';
import {
  type Citation,
  isCitation,
  type Lemma,
  type Sequel,
  sequelsOf,
} from '../../src/proof/lemmas/lemma.js';
import { LemmaGraph } from '../../src/proof/lemmas/lemma-graph.js';
import { fromMoves, pointsOf } from '../support/diagram.js';
import { proveInMemory, winsOnReferee } from './lemma-support.js';

const SIZE = { width: 9, height: 9 };
const AREA = SIZE.width * SIZE.height;

function gameOf(rule: string, attacks: readonly number[], defences: readonly number[]) {
  const [first, second] = [attacks, defences].map((cells) => cells.map((cell) => pointOf(SIZE, cell)));
  return Game.start(parseRule(rule), SIZE, {
    first,
    second,
    toMove: 'first',
    captured: { first: 0, second: 0 },
  });
}

/** True lemmas, in a checker. */
async function someLemmas(rule: string) {
  const game = fromMoves(rule, 'e5 c6 f6 d7 f5', SIZE.width);
  const lemmas = [...(await proveInMemory(game, 30_000)).readLemmas()];
  const checker = new LemmaChecker(game.rule, SIZE, 'first');
  expect(lemmas.map((lemma) => checker.check(lemma)).filter(Boolean)).toEqual([]);
  return { lemmas, checker, sizes: new LemmaGraph(lemmas).sizes };
}

/** A mirror image of a lemma before its last move, less a stone of the defender's, and perhaps with a further pair. */
function citing(random: Random, { board }: LemmaChecker, number: number, lemma: Lemma) {
  const symmetry = randomBelow(random, 8);
  const { mirrors } = board.rows;
  const turned = (cells: readonly number[]) =>
    cells.map((cell) => mirrors[mirrors[symmetry].inverse].cells[cell]);
  const [cell, ...attacks] = turned([...lemma.attacks, ...lemma.blocks].reverse());
  const anywhere = randomBelow(random, AREA - 2);
  const further = random() < 0.5 ? [] : [anywhere, anywhere + 1 + randomBelow(random, 2)];
  const pairs = [...turned(lemma.pairs), ...further];
  const defences = shuffled(random, turned(lemma.defences)).slice(1);
  return { attacks, defences, citation: { cell, lemma: number, symmetry, pairs } };
}

/** Gives stones to the defender, and a few to the attacker, for as long as the checker sees a win. */
function worstCase(random: Random, rule: string, checker: LemmaChecker, start: ReturnType<typeof citing>) {
  const { attacks, defences, citation } = start;
  const isAccepted = () => checker.board.load(attacks, defences) && checker.wins(citation);
  if (!isAccepted()) return undefined;
  for (const cell of shuffled(random, [...Array(AREA).keys()])) {
    const stones = random() < 0.1 ? attacks : defences;
    stones.push(cell);
    if (!isAccepted()) stones.pop();
  }
  const game = gameOf(rule, attacks, defences);
  return game.result?.winner === 'first' ? undefined : game;
}

function spoilt(random: Random, lemma: Lemma): Lemma {
  const anywhere = () => randomBelow(random, AREA);
  const moved = (cells: readonly number[]) => cells.with(randomBelow(random, cells.length), anywhere());
  const changed = (sequel: Sequel): Sequel =>
    isCitation(sequel)
      ? pick(random, [
          { ...sequel, cell: anywhere() },
          { ...sequel, pairs: [] },
          { ...sequel, symmetry: anywhere() % 8 },
        ])
      : pick(random, [moved(sequel), sequel.slice(0, -2), sequel.slice(2)]);
  const [reply, ...others] = shuffled(random, lemma.replies);
  const changes = [
    { replies: others },
    { replies: [...others, { ...reply, sequel: changed(reply.sequel) }] },
    { otherwise: changed(lemma.otherwise) },
    { attacks: moved(lemma.attacks) },
    { defences: [...lemma.defences, anywhere(), anywhere()] },
    { pairs: [] },
  ];
  return { ...lemma, ...pick(random, changes) };
}

describe.each(['freestyle', 'standard'])(
  'in %s, what the checker accepts wins against every reply',
  (rule) => {
    test('in the worst positions that a zone allows, and for lemmas that were spoilt at random', async () => {
      const random = seededRandom(7);
      const { lemmas, checker, sizes } = await someLemmas(rule);
      const isSmall = (sequel: Sequel) => !isCitation(sequel) || sizes[sequel.lemma] <= 2;
      const small = lemmas.filter((lemma) => sequelsOf(lemma).every(isSmall));
      const seen = { followed: 0, paired: 0, refused: 0 };
      for (let round = 0; round < 500; round++) {
        const lemma = pick(random, small);
        const tried = round % 4 === 0 ? lemma : spoilt(random, lemma);
        if (checker.check(tried)) {
          seen.refused++;
          continue;
        }
        const start = citing(random, checker, lemmas.push(tried) - 1, tried);
        const game = worstCase(random, rule, checker, start);
        if (!game) continue;
        expect(!game.result && winsOnReferee(game, start.citation, lemmas), JSON.stringify(start)).toBe(true);
        seen.followed++;
        seen.paired += Number(start.citation.pairs.length > 0);
      }
      expect(Math.min(...Object.values(seen)), JSON.stringify(seen)).toBeGreaterThan(20);
    });
  },
);

describe('an open three', () => {
  const cells = (text: string) => pointsOf(fromMoves('freestyle', ''), text).map(({ x, y }) => 15 * y + x);
  const reply = (cell: string, fours: string) => ({ cell: cells(cell)[0], sequel: cells(fours) });
  /** With a second one, so that no block helps. */
  const FORK: Lemma = {
    attacks: cells('g8 h8 i8 h9 h10'),
    blocks: [],
    defences: [],
    pairs: [],
    otherwise: cells('j8 k8 f8'),
    replies: ['j8', 'k8', 'f8'].map((block) => reply(block, 'h11 h12 h7')),
  };
  const checkerOf = (rule = 'freestyle') =>
    new LemmaChecker(parseRule(rule), { width: 15, height: 15 }, 'first');
  function winsWith(attacks: string, defences: string, pairs = '', rule = 'freestyle', lemma = FORK) {
    const checker = checkerOf(rule);
    expect(checker.check(lemma)).toBeNull();
    const citation: Citation = { cell: cells('h8')[0], lemma: 0, symmetry: 0, pairs: cells(pairs) };
    return checker.board.load(cells(attacks), cells(defences)) && checker.wins(citation);
  }
  const STONES = 'g8 i8 h9 h10';

  test("serves where the defender has two in a row, and three only if the row's rest is paired", () => {
    expect(winsWith(STONES, 'a1 b1')).toBe(true);
    expect(winsWith(STONES, 'a1 b1 c1')).toBe(false);
    expect(winsWith(STONES, 'a1 b1 c1', 'd1 e1')).toBe(true);
    expect(winsWith(STONES, 'a1 b1 c1', 'd1 f1')).toBe(false);
    expect(winsWith(STONES, 'c1 d1 e1', 'b1 f1')).toBe(false);
    expect(winsWith(STONES, 'a1 b1 c1 d2 d3 d4', 'd1 e1')).toBe(false);
  });

  test('needs its own stones, its empty points and its pairs', () => {
    expect(winsWith('g8 i8 h9', '')).toBe(false);
    expect(winsWith(STONES, 'h12')).toBe(false);
    expect(winsWith(STONES, '', 'h12 h13')).toBe(false);
    const paired = { ...FORK, defences: cells('a1 b1 c1'), pairs: cells('d1 e1') };
    expect(winsWith(STONES, 'a1 b1 c1', 'd1 e1', 'freestyle', paired)).toBe(true);
    expect(winsWith(STONES, 'a1 b1 c1', '', 'freestyle', paired)).toBe(false);
  });

  test('in standard Gomoku, bears no stone or pair that could make an overline', () => {
    for (const rule of ['freestyle', 'standard']) {
      expect(winsWith(`${STONES} e8`, '', '', rule)).toBe(rule === 'freestyle');
      expect(winsWith(STONES, '', 'e8 d8', rule)).toBe(rule === 'freestyle');
    }
  });

  test.each([
    [{ replies: FORK.replies.slice(1) }, 'a defence has no answer'],
    [{ defences: cells('a1 b1 c1') }, 'a defence has no answer'],
    [{ defences: cells('a1 b1 c1 d1') }, 'the defender wins'],
    [{ defences: cells('h12') }, 'it does not win after one of its replies'],
    [{ otherwise: cells('j8') }, 'it does not win after a pass'],
    [{ otherwise: { cell: 0, lemma: 0, symmetry: 0, pairs: [] } }, 'it does not win after a pass'],
    [{ defences: [225] }, 'a stone is off the board, or on another'],
    [{ pairs: [3] }, 'a stone is off the board, or on another'],
    [{ pairs: [...Array(14).keys()] }, 'it has more than 6 pairs'],
  ])('is refused with %j', (change, fault) => {
    expect(checkerOf().check({ ...FORK, ...change })).toBe(fault);
  });
});
