import { expect, onTestFinished, test } from 'vitest';
import { deletePosition } from '../../src/database/deletion.js';
import { explore } from '../../src/database/explorer.js';
import { exportDatabase } from '../../src/database/export.js';
import { listImports } from '../../src/database/imports.js';
import { editEntry } from '../../src/database/keep.js';
import { removeGames, undoImport } from '../../src/database/removal.js';
import { decidedValue } from '../../src/database/value.js';
import { Engine } from '../../src/engine/engine.js';
import { writeSgf } from '../../src/formats/sgf/write.js';
import { Game } from '../../src/game/game.js';
import { pick, seededRandom, shuffled } from '../../src/game/random.js';
import { parseRule } from '../../src/game/rules.js';
import { winningTurns } from '../../src/game/sudden-wins.js';
import { recordOf } from '../../src/record/record.js';
import { engineOf, imported, newDatabase, threads } from './support.js';

const SIZE = { width: 6, height: 6 };
const EMPTY_POINTS = 8;
const STEPS = 40;

/** Every move is tried. Stones to the end, negative in a loss, or 0 for a draw. */
function exhaustive() {
  const solved = new Map();
  const ofMove = (game, point) => {
    const after = game.play(point);
    if (after.result) return after.result.winner ? (after.result.winner === game.toMove ? 1 : -1) : 0;
    const reply = ofPosition(after);
    return reply && -reply - Math.sign(reply);
  };
  const ofPosition = (game) => {
    const name = game.grid().cells.join('');
    const rank = (stones) => stones && Math.sign(stones) * 100 - stones;
    const ends = () =>
      game
        .grid()
        .pointsWith('empty')
        .map((point) => ofMove(game, point));
    if (!solved.has(name)) solved.set(name, ends().sort((a, b) => rank(b) - rank(a))[0]);
    return solved.get(name);
  };
  return { ofMove, ofPosition };
}

/** Nearly full, with no win in one, and a win at hand after some mistakes. */
function lateGame(rule, random, truth) {
  for (;;) {
    let game = Game.start(rule, SIZE);
    for (const point of shuffled(random, game.legalPoints()).slice(EMPTY_POINTS))
      if (!game.result) game = game.play(point);
    if (game.result || winningTurns(game).length > 0) continue;
    const ends = game.legalPoints().map((point) => truth.ofMove(game, point));
    if (ends.some((stones) => Math.abs(stones) > 2) && new Set(ends).size > 1) return game;
  }
}

/** A proven length is a bound: the game ends no later. */
function expectTrue({ proven, mate }, stones) {
  if (!proven) return expect(mate).toBeNull();
  expect(proven).toBe(['loss', 'draw', 'win'][Math.sign(stones) + 1]);
  expect(Math.abs(mate ?? 0)).toBeGreaterThanOrEqual(Math.abs(stones));
}

test.each(Array.from({ length: 4 }, (_, seed) => [seed % 2 ? 'standard' : 'freestyle', seed]))(
  'whatever is done to a %s database (seed %i), it proves only the truth and worsens no answer',
  async (rule, seed) => {
    const [random, truth, database] = [seededRandom(seed + 1), exhaustive(), newDatabase()];
    const [engine, plain] = [engineOf(database), new Engine(threads, { hash: 1 })];
    onTestFinished(() => plain.close());
    const root = lateGame(parseRule(rule), random, truth);
    const visited = [root];
    const somePosition = () => {
      const from = pick(random, visited);
      const next = from.play(pick(random, from.legalPoints()));
      if (random() < 0.4 || next.result || next.legalPoints().length < 3) return from;
      visited.push(next);
      return next;
    };
    const someMoves = (game) => shuffled(random, game.legalPoints()).slice(0, 1 + Math.floor(2 * random()));
    const someChoice = (game) =>
      pick(random, [{}, {}, { only: someMoves(game) }, { exclude: someMoves(game) }]);
    const falsehood = () => decidedValue('person', pick(random, ['win', 'loss', 'draw']), 1);
    const answers = () => visited.map((game) => explore(database, game));

    const search = async (game) => {
      const asked = { ...someChoice(game), depth: pick(random, [1, 2, 8]), lines: pick(random, [1, 1, 3]) };
      for (const each of [engine, plain]) each.clear();
      const [kept, fresh] = [await engine.analyse(game, asked), await plain.analyse(game, asked)];
      for (const { moves, mate } of kept.lines)
        if (mate !== null)
          expectTrue({ proven: mate > 0 ? 'win' : 'loss', mate }, truth.ofMove(game, moves[0]));
      if (fresh.mate !== null) expect(Math.sign(kept.mate)).toBe(Math.sign(fresh.mate));
      if (fresh.mate > 0) expect(kept.mate).toBeLessThanOrEqual(fresh.mate);
      const worth = ({ best }) => Math.sign(truth.ofMove(game, best[0]));
      expect(worth(kept)).toBeGreaterThanOrEqual(worth(fresh));
    };
    const solve = async (game) => {
      const asked = { ...someChoice(game), mode: pick(random, ['vcf', 'vct', 'any']) };
      const [kept, fresh] = [await engine.solve(game, asked), await plain.solve(game, asked)];
      expect(kept.result).toBe(fresh.result);
      expect(kept.moves.length).toBeLessThanOrEqual(fresh.moves.length);
    };
    const importSomething = async (game) => {
      const other = newDatabase();
      editEntry(other, game, () => ({ claim: falsehood(), comments: [`remark ${random()}`] }));
      const played = writeSgf(recordOf(game.position, { players: { first: 'one' } }, [`note ${random()}`]));
      const [before, count] = [answers(), listImports(database).length];
      imported(
        database,
        random() < 0.5 ? played : exportDatabase(other, pick(random, ['sgf', 'rapfi'])).content,
      );
      if (random() < 0.5) return;
      undoImport(database, listImports(database)[count].id);
      expect(answers()).toEqual(before);
    };
    const steps = [
      ...[search, search, search, search, solve, importSomething],
      (game) => editEntry(database, game, () => ({ claim: random() < 0.7 ? falsehood() : undefined })),
      (game) => (random() < 0.7 ? deletePosition(database, game) : removeGames(database, { position: game })),
    ];

    let proofs = 0;
    for (let step = 0; step < STEPS; step++) {
      await pick(random, steps)(somePosition());
      for (const game of step % 4 === 3 ? visited : []) {
        const shown = explore(database, game);
        expectTrue(shown, truth.ofPosition(game));
        for (const next of shown.moves) expectTrue(next, truth.ofMove(game, next.move));
        proofs += shown.moves.filter(({ proven }) => proven).length;
      }
    }
    expect(proofs).toBeGreaterThan(0);
  },
);
