#!/usr/bin/env node
/** `pbrain-tessera`. Managers pass no arguments and charge the launch to the first move, so it loads little. */

import './common/node-version.js';
import { serveBrain } from '../protocol/stdio.js';

async function main(): Promise<void> {
  if (process.argv.length <= 2) return serveBrain();
  const [{ createProgram, runProgram }, { registerBrain }] = await Promise.all([
    import('./common/program.js'),
    import('./brain.js'),
  ]);
  const program = createProgram();
  registerBrain(program);
  process.argv.splice(2, 0, 'brain');
  return runProgram(program);
}

void main();
