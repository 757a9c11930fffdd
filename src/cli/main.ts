#!/usr/bin/env node
import { createProgram, runProgram } from './common/program.js';
import { registerJudge } from './judge.js';
import { registerMatch } from './match.js';
import { registerWorker } from './worker.js';

const program = createProgram();
registerMatch(program);
registerWorker(program);
registerJudge(program);

void runProgram(program);
