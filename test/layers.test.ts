import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { packagePath } from '../src/hosts/paths.js';

/** Each part of src/ imports only from itself and from the rows above its own. */
const LAYERS = [
  ['game'],
  ['record'],
  ['proof'],
  ['formats'],
  ['kernels'],
  ['board'],
  ['network'],
  ['eval'],
  ['solver'],
  ['search'],
  ['engine'],
  ['book'],
  ['database'],
  ['review'],
  ['render'],
  ['play'],
  ['coach'],
  ['library'],
  ['hosts'],
  ['protocol'],
  ['arena'],
  ['training'],
  ['index', 'browser'],
  ['cli', 'web'],
];

const NODE_GLOBALS = ['process', 'Buffer', 'require', '__dirname', 'setImmediate'];
/** The packages that are known to run in a browser. Any other counts as Node's. */
const PORTABLE_PACKAGES = [
  '@exodus/bytes',
  'crc-32',
  'fflate',
  'htmlparser2',
  'jschardet',
  'lz4js',
  'ts-fsrs',
  'zod',
];

const partOf = (path: string) => path.split(/[/.]/)[0];
const layerOf = (path: string) => LAYERS.findIndex((parts) => parts.includes(partOf(path)));
const importsOf = (text: string) => ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName);

function localImportsOf(path: string, text: string) {
  return importsOf(text)
    .filter((name) => name.startsWith('.'))
    .map((name) => posix.join(posix.dirname(path), name));
}

function importsAgainstTheLayers(path: string, text: string) {
  return localImportsOf(path, text).filter(
    (target) => partOf(target) !== partOf(path) && layerOf(target) >= layerOf(path),
  );
}

function circlesIn(texts: Record<string, string>) {
  const moduleOf = (path: string) => path.replace(/\.(js|tsx?)$/, '');
  const unvisited = new Map(
    Object.entries(texts).map(([path, text]) => [moduleOf(path), localImportsOf(path, text).map(moduleOf)]),
  );
  const visit = (module: string, trail: string[]): string[] => {
    if (trail.includes(module)) return [[...trail.slice(trail.indexOf(module)), module].join(' > ')];
    const targets = unvisited.get(module) ?? [];
    unvisited.delete(module);
    return targets.flatMap((target) => visit(target, [...trail, module]));
  };
  return [...unvisited.keys()].flatMap((module) => visit(module, []));
}

const isPortable = (name: string) => PORTABLE_PACKAGES.some((known) => `${name}/`.startsWith(`${known}/`));

function usesOfNode(path: string, text: string) {
  const uses = importsOf(text).filter((name) => !name.startsWith('.') && !isPortable(name));
  const visit = (node: ts.Node) => {
    const head = (ts.isPropertyAccessExpression(node) || ts.isCallExpression(node)) && node.expression;
    if (head && ts.isIdentifier(head) && NODE_GLOBALS.includes(head.text)) uses.push(head.text);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(path, text, ts.ScriptTarget.Latest));
  return uses;
}

const sources = readdirSync(packagePath('src'), { recursive: true, encoding: 'utf8' })
  .filter((path) => /\.tsx?$/.test(path))
  .map((path) => path.replaceAll(sep, '/'));

const textOf = (path: string) => readFileSync(packagePath('src', path), 'utf8');

function faultsIn(paths: string[], find: (path: string, text: string) => string[]) {
  return paths.flatMap((path) => find(path, textOf(path)).map((fault) => `${path}: ${fault}`));
}

test('every source file is in a layer', () => {
  expect(sources).toContain('game/game.ts');
  expect(sources.filter((path) => layerOf(path) < 0)).toEqual([]);
});

test('a folder imports only from the layers above it', () => {
  expect(faultsIn(sources, importsAgainstTheLayers)).toEqual([]);
});

test('no files import each other in a circle', () => {
  expect(circlesIn(Object.fromEntries(sources.map((path) => [path, textOf(path)])))).toEqual([]);
  expect(circlesIn({ 'a.ts': "import './b/c.js';", 'b/c.tsx': "import type { A } from '../a.js';" })).toEqual(
    ['a > b/c > a'],
  );
});

test('game/ to library/ use no Node API, so they also run in a browser', () => {
  const portable = sources.filter((path) => layerOf(path) < layerOf('hosts'));
  expect(faultsIn(portable, usesOfNode)).toEqual([]);
});

test('the checks see imports of types, re-exports, lazy imports and globals', () => {
  const text = `
    import type { Board } from '../board/board.js';
    import { Game } from '../game/game.js';
    export * from '../index.js';
    const lazy = await import('../search/table.js');
    import 'node:fs';
    process.exit();`;
  expect(importsAgainstTheLayers('proof/x.ts', text)).toEqual([
    'board/board.js',
    'index.js',
    'search/table.js',
  ]);
  expect(importsAgainstTheLayers('web/x.ts', "import '../cli/main.js';")).toEqual(['cli/main.js']);
  expect(usesOfNode('proof/x.ts', text)).toEqual(['node:fs', 'process']);
  expect(usesOfNode('proof/x.ts', "import 'zod/mini'; import 'zodiac'; import 'fs';")).toEqual([
    'zodiac',
    'fs',
  ]);
});
