#!/usr/bin/env node
import { registerBook } from './book.js';
import { createProgram, runProgram } from './common/program.js';
import { registerConvert } from './convert.js';
import { registerJudge } from './judge.js';
import { registerMatch } from './match.js';
import { registerShow } from './show.js';
import { registerWorker } from './worker.js';
import { registerVerify } from './verify.js';

const program = createProgram();
registerBook(program);
registerMatch(program);
registerWorker(program);
registerJudge(program);
registerShow(program);
registerConvert(program);
registerVerify(program);

void runProgram(program);
