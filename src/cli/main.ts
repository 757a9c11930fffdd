#!/usr/bin/env node
import './common/node-version.js';

// An older Node could not even load these.
const [{ createTessera }, { runProgram }] = await Promise.all([
  import('./commands.js'),
  import('./common/program.js'),
]);
void runProgram(createTessera());
