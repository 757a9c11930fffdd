// Micro-benchmarks of the hot path, and the SIMD network beside its plain twin: tsx bench/kernels.ts
import Benchmark from 'benchmark';
import { Board } from '../src/board/board.js';
import { adoptPlaced, Evaluator } from '../src/eval/evaluator.js';
import { Game } from '../src/game/game.js';
import { parseMoves } from '../src/game/notation.js';
import { CONNECT6, FREESTYLE, PENTE, RENJU } from '../src/game/rules.js';
import type { Rule } from '../src/game/types.js';
import { loadKernels, loadWeights } from '../src/hosts/assets.js';
import { twinOf } from '../test/network/twin.js';

/** A middle game in which the side to move has several fours, on 19x19. */
const MOVES = 'j10 k11 k10 i10 l10 j12 k9 l8 j8 i7 i11 m7 m12 f6';
const VCF_NODES = 1000;

const board = new Board(loadKernels());
const evaluator = new Evaluator(board);

function nanoseconds(work: () => unknown): number {
  return 1e9 / new Benchmark(work, { maxTime: 0.5 }).run().hz;
}

function report(name: string, time: number, remark = ''): void {
  console.log(`  ${name.padEnd(28)}${time.toFixed(0).padStart(7)} ns  ${remark}`);
}

function load(rule: Rule): void {
  const size = { width: 19, height: 19 };
  board.load(
    Game.start(rule, size)
      .playAll(parseMoves(MOVES, size).slice(0, rule === CONNECT6 ? 13 : 14))
      .snapshot(),
  );
  evaluator.use(loadWeights(rule));
}

function measureBoard(): void {
  // Two moves in turn, as in a search, or the network would have nothing to update.
  const cells = [board.cellOf({ x: 11, y: 10 }), board.cellOf({ x: 7, y: 9 })];
  let turn = 0;
  const around = (work: () => unknown): number =>
    nanoseconds(() => {
      turn ^= 1;
      board.make(cells[turn]);
      work();
      board.undo();
    });
  report(
    'make and undo',
    around(() => 0),
  );
  report(
    'with an evaluation',
    around(() => evaluator.value()),
  );
  board.tacticalScore();
  report(
    'ranking a known position',
    nanoseconds(() => evaluator.rankMoves()),
  );
  const vcf = nanoseconds(() => board.tacticalScore() && board.kernels.findVcf(VCF_NODES, 40, 1));
  report('VCF', vcf, `${VCF_NODES - board.kernels.vcfNodesLeft()} nodes`);
}

function measureTwin(rule: Rule): void {
  const weights = loadWeights(rule);
  const time = nanoseconds(() => {
    adoptPlaced(board.kernels, weights);
    return board.kernels.evaluate();
  });
  const plain = nanoseconds(() => twinOf(board, weights));
  report('the network, from nothing', time, `${(plain / time).toFixed(1)} times as fast as its twin`);
}

for (const rule of [FREESTYLE, RENJU, PENTE, CONNECT6]) {
  console.log(rule.name);
  load(rule);
  measureBoard();
  if (rule === FREESTYLE) measureTwin(rule);
}
