import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Engine } from '../../src/engine/engine.js';
import { LongProof } from '../../src/engine/solving/long-proof/long-proof.js';
import type { Solution } from '../../src/engine/solving/solve-types.js';
import { nodeAssets } from '../../src/hosts/assets.js';
import { verifyProofFile } from '../../src/hosts/proof-files.js';
import { stateFileAt } from '../../src/hosts/state-file.js';
import { openProof, readProof } from '../../src/proof/json.js';
import { verifyProof } from '../../src/proof/verify.js';
import { verifyFile } from '../../src/proof/verify-file.js';
import { temporaryFolder } from '../support/cli.js';
import { fromDiagram, fromMoves, pointsOf, TWO_FORKS } from '../support/diagram.js';
import { inProcessThreads } from '../support/in-process.js';

const engine = new Engine(inProcessThreads(nodeAssets), { hash: 1 });
const GAME = fromDiagram('freestyle', TWO_FORKS);

/** A long proof of an easy win: the first step is made to fail, and to suggest the centre. */
async function proveInParts(options = {}, { game = GAME, count = 1, mostSteps = Infinity } = {}) {
  const stop = new AbortController();
  const steps = [];
  const run = async (thread, order, control) => {
    if (steps.push(order.line) >= mostSteps) stop.abort();
    if (order.line.length > 0)
      return engine.run('step', { ...order, tableBytes: 2 ** 16, runId: 0 }, control, thread);
    return { result: 'unknown', nodes: order.nodes, guess: { point: pointsOf(game, 'h8')[0], score: 1000 } };
  };
  const asked = { mode: 'any', proofText: true, signal: stop.signal, ...options };
  return { steps, solution: await new LongProof(game, asked, { count, run }).solve() };
}

async function textOf({ proofText }: Solution) {
  let text = '';
  for await (const piece of proofText) text += piece;
  return text;
}

const checkOf = (text: string) => verifyFile(openProof(text)).check;
const newFile = (name: string) => join(temporaryFolder(), name);

test.each([1, 3])('a proof in parts from %i threads holds, as a file and as a tree', async (count) => {
  const { solution } = await proveInParts({ proof: true }, { count });
  const text = await textOf(solution);
  expect(openProof(text).partCount).toBeGreaterThan(3);
  expect(checkOf(text)).toEqual({ valid: true, winner: 'first' });
  expect(verifyProof(solution.proof).valid).toBe(true);
  expect(GAME.playAll(solution.moves).result?.winner).toBe('first');
});

test('one part serves a position and its mirror images', async () => {
  const drawing = `
    12 . . . X . . . . . . . X
    11 . . . X . . . . . . . X
    10 . . . . X X . . . X X .
       a b c d e f g h i j k l`;
  const game = fromDiagram('freestyle', drawing);
  const { solution } = await proveInParts({}, { game });
  const text = await textOf(solution);
  const { root } = readProof(text);
  expect(root.replies.length).toBeGreaterThan(openProof(text).partCount);
  expect([checkOf(text).valid, verifyProof({ position: game.position, root }).valid]).toEqual([true, true]);
  expect(game.playAll(solution.moves).result?.winner).toBe('first');
});

test('a proof fails without any one of its parts, and is refused when it is cut short', async () => {
  const [header, ...parts] = (await textOf((await proveInParts()).solution)).trim().split('\n');
  const shorter = JSON.stringify({ ...JSON.parse(header), parts: parts.length - 1 });
  for (const cut of parts)
    expect(checkOf([shorter, ...parts.filter((part) => part !== cut)].join('\n')).valid, cut).toBe(false);
  expect(() => checkOf([header, ...parts.slice(0, -1)].join('\n'))).toThrow('the proof is cut short');
  expect(() => checkOf([header, parts[0].slice(0, -9)].join('\n'))).toThrow('line 2: the proof is damaged');
});

test('a file that is too large to hold is checked a line at a time', async () => {
  const text = await textOf((await proveInParts()).solution);
  const file = newFile('win.json');
  writeFileSync(file, text);
  expect((await verifyProofFile(file, {}, text.length - 1)).check.valid).toBe(true);
  appendFileSync(file, ' '.repeat(2 * text.length));
  await expect(verifyProofFile(file, {}, text.length)).rejects.toThrow(
    'win.json: a line is longer than the limit',
  );
});

test('a state file takes the work up again, even with blanks from an editor and half a line at its end', async () => {
  const path = newFile('work');
  const whole = await proveInParts();
  const stopped = await proveInParts({ stateFile: stateFileAt(path) }, { mostSteps: 5 });
  expect(stopped.solution.result).toBe('unknown');
  writeFileSync(path, readFileSync(path, 'utf8').replaceAll('\n', '  \n\n'));
  appendFileSync(path, '1a2b\t{"after":"h8');

  const resumed = await proveInParts({ stateFile: stateFileAt(path) });
  expect(resumed.steps).toEqual(whole.steps.slice(4));
  expect(checkOf(await textOf(resumed.solution)).valid).toBe(true);
  const finished = await proveInParts({ stateFile: stateFileAt(path) });
  expect([finished.steps, finished.solution.moves]).toEqual([[], resumed.solution.moves]);
});

test.each([
  [
    'is damaged',
    (text) => text.replace('"result":"unknown"', '"result":"none"'),
    'the state file is damaged at line 2',
  ],
  ['is newer', (text) => text.replace('"version":1', '"version":2'), 'a state file of version 2 needs'],
  [
    'has another rule',
    (text) => text.replace('freestyle', 'renju'),
    'the state file is of another solve: its rule is "renju"',
  ],
  [
    'has a depth',
    (text) => text.replace('"moves"', '"depth":3,"moves"'),
    'the state file is of another solve: its depth is 3',
  ],
  ['is a list', () => 'milk\neggs', 'not a state file of solve'],
  ['has no line end', () => 'milk', 'not a state file of solve'],
])('a state file that %s is refused by name, and left as it is', async (_, change, message) => {
  const path = newFile('work');
  await proveInParts({ stateFile: stateFileAt(path) }, { mostSteps: 3 });
  const changed = change(readFileSync(path, 'utf8'));
  writeFileSync(path, changed);
  await expect(proveInParts({ stateFile: stateFileAt(path) })).rejects.toThrow(`${path}: ${message}`);
  expect(readFileSync(path, 'utf8')).toBe(changed);
});

test('first moves that are searched one by one add up to none, or to a win', async () => {
  const byFirstMove = (exclude: string) => {
    const run = async (thread, order, control) =>
      order.only.length === 1
        ? engine.run('step', { ...order, tableBytes: 2 ** 16, runId: 0 }, control, thread)
        : { result: 'unknown', nodes: order.nodes };
    const choice = { only: pointsOf(GAME, 'd5 l11 h8 g5'), exclude: pointsOf(GAME, exclude) };
    return new LongProof(GAME, { mode: 'any', depth: 3, ...choice }, { count: 2, run }).solve();
  };
  expect((await byFirstMove('d5 l11')).result).toBe('none');
  expect((await byFirstMove('d5')).moves[0]).toEqual(pointsOf(GAME, 'l11')[0]);
});

test('a limit gives unknown, with or without a depth', async () => {
  const game = fromMoves('renju', 'h8 h9 h7');
  expect(await engine.solve(game, { mode: 'any', nodes: 3000 })).toMatchObject({
    result: 'unknown',
    nodes: 3000,
  });
  expect((await engine.solve(game, { mode: 'any', depth: 6, timeMs: 0 })).result).toBe('unknown');
});

test.each([
  ['connect6', 'j10', { mode: 'any' }, 'the mode any does not cover connect6'],
  ['connect6', 'j10', { mode: 'vct', exclude: [] }, 'only and exclude do not cover connect6'],
  ['pente-tournament', 'j10', { mode: 'any' }, 'the mode any does not cover the opening of pente-tournament'],
  ['renju', 'h8', { mode: 'any', only: [{ x: 7, y: 7 }] }, 'h8 cannot be played'],
  ['renju', 'h8', { mode: 'vct', stateFile: {} }, 'a state file needs the mode any'],
])('in %s after %s, %o is refused', async (rule, moves, options, message) => {
  await expect(engine.solve(fromMoves(rule, moves), options)).rejects.toThrow(message);
});
