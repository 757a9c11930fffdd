/** Solves labelled puzzles and verifies every proof: `npx tsx bench/puzzles.ts FILE...`. Fails on a wrong answer. */

import { readProof, writeProof } from '../src/proof/json.js';
import type { Proof } from '../src/proof/proof.js';
import { verifyProof } from '../src/proof/verify.js';
import { type Puzzle, readPuzzles, solvePuzzle, TIME_LIMIT_MS } from './solving.js';

/** It holds as read back from its file, and fails with its longest defence cut out. */
function isSound(proof: Proof): boolean {
  const cut = { ...proof, root: { ...proof.root, replies: proof.root.replies.slice(1) } };
  const needsDefence = proof.root.replies.length === 0 || !verifyProof(cut).valid;
  return verifyProof(readProof(writeProof(proof))).valid && needsDefence;
}

async function measure(puzzles: readonly Puzzle[]): Promise<Record<string, number>> {
  const counts = { cases: puzzles.length, win: 0, none: 0, unknown: 0, wrong: 0, 'bad proofs': 0 };
  const times: number[] = [];
  for (const puzzle of puzzles) {
    const { result, proof, timeMs } = await solvePuzzle(puzzle, { proof: true });
    counts[result]++;
    if (result !== 'unknown' && (result === 'win') !== (puzzle.label === 'win')) counts.wrong++;
    if (proof && !isSound(proof)) counts['bad proofs']++;
    times.push(timeMs);
  }
  if (counts.wrong + counts['bad proofs'] > 0) process.exitCode = 1;
  times.sort((a, b) => a - b);
  return { ...counts, 'median ms': times[times.length >> 1], 'longest ms': times[times.length - 1] };
}

const puzzles = process.argv.slice(2).flatMap(readPuzzles);
if (puzzles.length === 0) throw new Error('give one or more files of puzzles');
const groupOf = ({ mode, label }: Puzzle): string => `${mode} ${label}`;
const rows: Record<string, object> = {};
for (const group of new Set(puzzles.map(groupOf)))
  rows[group] = await measure(puzzles.filter((puzzle) => groupOf(puzzle) === group));
console.log(`${TIME_LIMIT_MS} ms for each puzzle`);
console.table(rows);
