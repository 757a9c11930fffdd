#!/usr/bin/env node
import { createProgram, runProgram } from './common/program.js';

const program = createProgram();

void runProgram(program);
