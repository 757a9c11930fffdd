#!/usr/bin/env node
import { createProgram, runProgram } from './common/program.js';
import { registerMatch } from './match.js';
import { registerWorker } from './worker.js';

const program = createProgram();
registerMatch(program);
registerWorker(program);

import { registerJudge } from './judge.js';

const program = createProgram();
registerJudge(program);

void runProgram(program);
