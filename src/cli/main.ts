#!/usr/bin/env node
import { createTessera } from './commands.js';
import { runProgram } from './common/program.js';

void runProgram(createTessera());
