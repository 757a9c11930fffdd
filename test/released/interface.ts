/** Lists what a build offers to other programs, as names that a later build must still have. */

import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';

const OPEN_THREE = 'h8a1i8a3j8a5';
const QUICK = ['--nodes', '300'];

async function printed(root: string, args: string[], cwd?: string) {
  const cli = join(root, 'dist', 'tessera.js');
  return (await promisify(execFile)(process.execPath, [cli, ...args], { cwd })).stdout;
}

/** Such as `lines[].moves[]`. */
function fieldsOf(value: unknown, path = ''): string[] {
  if (Array.isArray(value)) return [...new Set(value.flatMap((item) => fieldsOf(item, `${path}[]`)))];
  if (typeof value !== 'object' || value === null) return path ? [path] : [];
  return Object.entries(value).flatMap(([key, item]) => {
    const field = path ? `${path}.${key}` : key;
    return [...new Set([field, ...fieldsOf(item, field)])];
  });
}

export async function flagsOf(root: string, command: string) {
  const help = await printed(root, [...command.split(' '), '--help']);
  return [...help.matchAll(/^ {2}(-\w, )?--[\w-]+/gm)].flatMap(([flags]) => flags.trim().split(', '));
}

/** The commands run in this order in an empty folder, and later ones read what earlier ones wrote. */
export async function jsonFieldsOf(root: string, folder: string) {
  const brain = `"${process.execPath}" "${join(root, 'dist', 'pbrain-tessera.cjs')}"`;
  const commands = {
    analyse: [OPEN_THREE, ...QUICK],
    judge: ['j10a1k10a3l10', '--rule', 'pente+points'],
    solve: [OPEN_THREE, '--mode', 'vcf', '--proof', 'proof.json'],
    'solve --defend': ['h8a1i8a3j8', '--mode', 'vcf'],
    verify: ['proof.json'],
    review: [`${OPEN_THREE}k8a7l8`, ...QUICK],
    show: [OPEN_THREE],
    convert: [OPEN_THREE, '--to', 'sgf'],
    bench: ['--rule', 'renju', '--depth', '2'],
    'book list': [],
    'book query': ['h8'],
    'book build': ['h8', '--file', 'own.book', '--positions', '1', ...QUICK],
    match: [
      '--engine',
      brain,
      '--engine',
      brain,
      '--games',
      '2',
      '--draw-after',
      '4',
      '--sprt',
      '0,5',
      ...QUICK,
    ],
    selfplay: ['games.tsp', '--games', '24', '--threads', '1', '--nodes', '100'],
    train: ['games.tsp', '--epochs', '1', '--out', 'new.tnn'],
  };
  const fields = {};
  for (const [command, args] of Object.entries(commands))
    fields[command] = fieldsOf(
      JSON.parse(await printed(root, [...command.split(' '), ...args, '--json'], folder)),
    );
  return fields;
}

export async function libraryOf(root: string) {
  const entry = (...path: string[]) => import(pathToFileURL(join(root, 'dist', ...path)).href);
  const [node, browser] = [await entry('index.js'), await entry('web', 'tessera.js')];
  const membersOf = (object: object) => [
    ...Object.keys(object),
    ...Object.getOwnPropertyNames(Object.getPrototypeOf(object)),
  ];
  const engine = node.createEngine();
  const limits = { nodes: 300 };
  try {
    return {
      node: Object.keys(node),
      browser: Object.keys(browser),
      rules: node.RULE_NAMES,
      engine: membersOf(engine),
      game: membersOf(node.toGame(OPEN_THREE)),
      judge: fieldsOf(node.judge(OPEN_THREE)),
      analyse: fieldsOf(await engine.analyse(OPEN_THREE, limits)),
      chooseTurn: fieldsOf(await engine.chooseTurn(OPEN_THREE, limits)),
      solve: fieldsOf(await engine.solve(OPEN_THREE, { proof: true })),
      review: fieldsOf(await engine.review(`${OPEN_THREE}k8a7l8`, limits)),
    };
  } finally {
    await engine.close();
  }
}
