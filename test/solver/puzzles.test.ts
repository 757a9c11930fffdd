import { expect } from 'vitest';
import type { Attack } from '../../src/proof/proof.js';
import { verifyAttack } from '../../src/proof/verify.js';
import { fromMoves } from '../support/diagram.js';
import { sharedLines, sharedTest } from '../support/shared.js';
import { newSolver } from './support.js';

const solve = newSolver(2 ** 25);

function puzzles(file: string, label: string) {
  const labelled = sharedLines(`puzzles/${file}.jsonl`).filter(({ result }) => result === label);
  expect(labelled.length).toBeGreaterThan(0);
  return labelled.map(({ rule, moves, size }) => ({ game: fromMoves(rule, moves, size), moves }));
}

const withoutFirstReply = (attack: Attack) => ({ ...attack, replies: attack.replies.slice(1) });

sharedTest('every labelled VCF is found, with a proof that needs its defence', () => {
  for (const { game, moves } of puzzles('vcf', 'win')) {
    const attack = solve(game, 'vcf').attack as Attack;
    expect(verifyAttack(game, attack).valid, moves).toBe(true);
    expect(verifyAttack(game, withoutFirstReply(attack)).valid, moves).toBe(false);
  }
});

sharedTest('where no VCF exists the answer is none', () => {
  for (const { game, moves } of puzzles('vcf', 'none')) expect(solve(game, 'vcf').result, moves).toBe('none');
});

sharedTest('every labelled VCT is found', { timeout: 180_000 }, () => {
  for (const { game, moves } of puzzles('vct', 'win'))
    expect(solve(game, 'vct', { detail: 'nothing', nodes: 2_000_000 }).result, moves).toBe('win');
});

// bench/puzzles.ts verifies them all, which takes a minute.
sharedTest('proofs of VCT hold, and need their defences', () => {
  for (const { game, moves } of puzzles('vct', 'win').filter((_, index) => index % 32 === 5)) {
    const attack = solve(game, 'vct').attack as Attack;
    expect(verifyAttack(game, attack).valid, moves).toBe(true);
    expect(verifyAttack(game, withoutFirstReply(attack)).valid, moves).toBe(false);
  }
});

sharedTest('a side that is lost gets no win', () => {
  for (const { game, moves } of puzzles('vct', 'no-win'))
    expect(solve(game, 'vct', { nodes: 5000 }).result, moves).not.toBe('win');
});
