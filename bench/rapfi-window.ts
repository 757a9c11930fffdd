/**
 * Gives Rapfi and Tessera the same commands of Yixin-Board's database, and compares what the window would show.
 * Usage: tsx bench/rapfi-window.ts RAPFI
 */

import { existsSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { EngineProcess } from '../src/arena/players/process.js';
import { seededRandom, shuffled } from '../src/game/random.js';
import { askTurn, launch, OWN_BRAIN } from './brain-process.js';
import { meteredDb } from './metered.js';

type Argv = readonly string[];

const RAPFI = [resolve(process.argv[2])];
const PATIENCE_MS = 300_000;
/** More than one of our batches, so that a kill can fall between two. */
const RECORDS = 100_000;
/** Rapfi loses a command that comes right after its move. */
const SETTLE_MS = 100;

const folder = mkdtempSync(join(tmpdir(), 'tessera-'));
let files = 0;
const newPath = (ending: string): string => join(folder, `${++files}.${ending}`);
const listed = (command: string, stones: string): string[] => [
  command,
  ...(stones.match(/\S+/g) ?? []),
  'done',
];
const opening = (file: string): string[] => ['start 15', 'info rule 0', 'yxsetdatabase', file];

/** The database's replies to these lines. `about` marks their end. */
async function replies(brain: EngineProcess, lines: readonly string[]): Promise<string[]> {
  const heard: string[] = [];
  const read = (line: string): string[] | undefined => {
    if (/^MESSAGE DATABASE (ONE|TEXT|\d)/.test(line)) heard.push(line.replace(/^MESSAGE DATABASE | +$/g, ''));
    return line.includes('name=') ? heard : undefined;
  };
  return brain.ask({ lines: [...lines, 'about'], read }, PATIENCE_MS);
}

async function withFile<T>(
  engine: Argv,
  file: string,
  work: (brain: EngineProcess) => Promise<T>,
): Promise<T> {
  const brain = await launch(engine);
  try {
    await replies(brain, opening(file));
    return await work(brain);
  } finally {
    brain.kill();
  }
}

/** Two lines of four stones that meet, entered as the window does: with a query after every move. */
const LINES = ['7,7 6,7 5,9 9,4', '5,9 6,7 7,7 9,4'];
const POSITIONS = LINES.flatMap((line) => [1, 2, 3, 4].map((stones) => line.split(' ', stones).join(' ')));
const ENTERED = [
  ...POSITIONS.flatMap((stones) => listed('yxquerydatabaseall', stones)),
  ...POSITIONS.flatMap((stones) => listed(`yxedittextdatabase "${stones}"`, stones)),
];
const COMMENTS = POSITIONS.flatMap((stones) => listed('yxquerydatabasetext', stones));

function deleting(engine: Argv): Promise<string[]> {
  return withFile(engine, newPath('db'), async (brain) => {
    await replies(brain, ENTERED);
    const shown: string[] = [];
    for (const start of ['7,7', '5,9']) {
      await replies(brain, listed('yxdeletedatabaseall', start));
      shown.push(...(await replies(brain, COMMENTS)));
    }
    return shown;
  });
}

/** Rapfi writes the file. Tessera is killed once a part of its copy is on the disk, and chooses the file again. */
async function reloading(): Promise<string[][]> {
  const random = seededRandom(1);
  const area = Array.from({ length: 100 }, (_, index) => `${index % 10},${Math.floor(index / 10)}`);
  const positions = Array.from({ length: RECORDS }, () => shuffled(random, area).slice(0, 8).join(' '));
  const file = newPath('db');
  const edits = positions.flatMap((stones, index) => listed(`yxedittextdatabase "${index}"`, stones));
  await withFile(RAPFI, file, (brain) => replies(brain, [edits.join('\n'), 'yxsavedatabase']));

  const killed = await launch(OWN_BRAIN);
  const loading = replies(killed, opening(file)).then(
    () => Promise.reject(new Error('the file was loaded before the kill')),
    () => undefined,
  );
  while (!existsSync(`${file}.tdb`) || statSync(`${file}.tdb`).size < 2 ** 20) await setTimeout(10);
  killed.kill();
  await loading;
  const sample = positions.filter((_, index) => index % 100 === 99);
  const asked = sample.flatMap((stones) => listed('yxquerydatabasetext', stones));
  return ofBoth((engine) => withFile(engine, file, (brain) => replies(brain, asked)));
}

/** What Rapfi shows of the branch that this engine has split off. */
async function splitting(engine: Argv): Promise<string[]> {
  const part = newPath('db');
  const split = [
    'yxboard',
    '7,7,1',
    '6,7,2',
    'done',
    ...listed('yxquerydatabaseall', '7,7 6,7'),
    'yxdbsplit',
    part,
  ];
  await withFile(engine, newPath('db'), (brain) => replies(brain, [...ENTERED, ...split]));
  return withFile(RAPFI, part, (brain) => replies(brain, COMMENTS));
}

/** The texts in two symmetrical positions: Rapfi's from our export, and ours from the database itself. */
function labelling(): Promise<string[][]> {
  const [sgf, ours, exported] = ['sgf', 'tdb', 'db'].map(newPath);
  writeFileSync(sgf, '(;GM[4]RU[freestyle];B[hh]LB[ig:A][hi:B][jh:C];W[hg]LB[ig:D][gi:E][ij:F][fh:G])');
  meteredDb('import', sgf, '--db', ours);
  meteredDb('export', '--db', ours, '--to', 'rapfi', '--out', exported);
  return ofBoth((engine) =>
    withFile(engine, engine === RAPFI ? exported : ours, async (brain) => {
      const asked = ['7,7', '7,7 7,6'].flatMap((stones) => listed('yxquerydatabaseall', stones));
      const texts = (await replies(brain, asked)).flatMap((line) => / ([A-G])$/.exec(line)?.[1] ?? []);
      return [...new Set(texts)].sort();
    }),
  );
}

function marking(engine: Argv): Promise<string[]> {
  return withFile(engine, newPath('db'), async (brain) => {
    const turn = async (): Promise<string> => {
      const move = await askTurn(brain, ['info max_depth 6', 'board', '7,7,2', '6,7,1', '5,9,2', 'done']);
      return setTimeout(SETTLE_MS, move);
    };
    const mark = (sign: string, move: string): Promise<string[]> =>
      replies(brain, listed(`yxedittvddatabase 1 ${sign.charCodeAt(0)} 0 0`, `7,7 6,7 5,9 ${move}`));
    const best = await turn();
    await mark('x', best);
    const isShunned = (await turn()) !== best;
    await mark('!', '0,3');
    return [`shunned: ${isShunned}`, await turn()];
  });
}

async function ofBoth(show: (engine: Argv) => Promise<string[]>): Promise<string[][]> {
  return [await show(RAPFI), await show(OWN_BRAIN)];
}

try {
  const cases = {
    'comments left by two deletions': await ofBoth(deleting),
    'comments after a kill while loading': await reloading(),
    'comments in a branch that was split off': await ofBoth(splitting),
    'texts in symmetrical positions': await labelling(),
    'moves after the marks x and !': await ofBoth(marking),
  };
  const rows = Object.entries(cases).map(([what, [theirs, ours]]) => {
    const isAlike = theirs.length > 0 && String(theirs) === String(ours);
    if (!isAlike) console.log(what, { theirs, ours });
    return {
      what,
      answers: theirs.length,
      blank: theirs.filter((line) => line === 'TEXT ""').length,
      isAlike,
    };
  });
  console.table(rows);
  if (rows.some(({ isAlike }) => !isAlike)) process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true });
}
