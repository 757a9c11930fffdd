import type { Command } from 'commander';
import { registerAnalyse } from './analyse.js';
import { registerBench } from './bench.js';
import { registerBook } from './book.js';
import { registerBrain } from './brain.js';
import { guardFiles } from './common/file-guard.js';
import { createProgram } from './common/program.js';
import { findShippedFiles } from './common/shipped-files.js';
import { registerConvert } from './convert.js';
import { registerDb } from './db.js';
import { registerEvolve } from './evolve.js';
import { registerJudge } from './judge.js';
import { registerMatch } from './match.js';
import { registerPlay } from './play.js';
import { registerReview } from './review.js';
import { registerSelfPlay } from './selfplay.js';
import { registerShow } from './show.js';
import { registerSolve } from './solve.js';
import { registerTrain } from './train.js';
import { registerTune } from './tune.js';
import { registerVerify } from './verify.js';
import { registerWeb } from './web.js';
import { registerWorker } from './worker.js';

/** The whole command line. */
export function createTessera(): Command {
  const program = createProgram();
  registerAnalyse(program);
  registerBrain(program);
  registerBook(program);
  registerDb(program);
  registerMatch(program);
  registerSelfPlay(program);
  registerTrain(program);
  registerTune(program);
  registerEvolve(program);
  registerWorker(program);
  registerJudge(program);
  registerShow(program);
  registerConvert(program);
  registerSolve(program);
  registerVerify(program);
  registerBench(program);
  registerWeb(program);
  registerReview(program);
  registerPlay(program);
  program.hook('preAction', (_, command) => findShippedFiles(command));
  return guardFiles(program);
}
