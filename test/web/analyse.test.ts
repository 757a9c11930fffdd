import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { RULE_NAMES } from '../../src/game/rules.js';
import { packagePath } from '../../src/hosts/paths.js';
import { PATIENCE, test } from './board-page.js';

/** Black wins by the four at k8, which also makes an open three. */
const FOUR_THREE = '#h8g8i8a1j8a3k9a5k10o1';

test.for([
  ['shared memory', true],
  ['a plain static host', false],
])('the page takes input while the engine thinks, with %s', async ([, isolated], { visit }) => {
  const board = await visit('#rule=renju&moves=h8i9', { isolated, analysis: true });
  expect(await board.page.evaluate('crossOriginIsolated')).toBe(isolated);
  await board.press('View');
  if (isolated) await board.choose('Threads that search', '2');
  else await board.shows('dialog', 'One thread searches');
  await board.press('Done');
  await expect.poll(() => board.page.workers().length, PATIENCE).toBe(isolated ? 2 : 1);
  // An analysis goes on for minutes, so the click falls within it.
  await board.shows('.speed', /Depth ([5-9]|\d\d)/);
  expect(await board.page.locator('.candidate').count()).toBe(3);
  const rates = (await board.text('.lines .worth')).split('\n').map(Number.parseFloat);
  expect(rates).toEqual(rates.toSorted((a, b) => b - a));
  await board.click('g8 a1 f8 a3 e8');
  await board.hasMoves('h8 i9 g8 a1 f8 a3 e8');
  await board.shows('.lines', 'Loss 2');
  await board.shows('.graph', '100%');
  await board.shows('.remarks', 'Black has an open four');
});

test('every rule gets live best moves, and a click plays the best', async ({ visit }) => {
  const board = await visit('#h8', { analysis: true });
  for (const rule of RULE_NAMES) {
    await board.page.evaluate(`location.hash = 'rule=${rule}&size=11&moves=f6'`);
    await board.shows('.rule', `${rule} ·`);
    await board.page.getByLabel('Best lines').getByRole('button').first().click();
    expect((await board.gameAt(rule === 'connect6' ? 3 : 2)).rule.name).toBe(rule);
  }
});

test('an SGF is opened and solved, and its proof is stepped through to the five', async ({ visit }) => {
  const board = await visit('#h8');
  await board.openFile(
    'puzzle.sgf',
    '(;GM[4]SZ[15]RU[freestyle]AB[hh][ih][jh][kg][kf]AW[gh][ao][am][ak][oo]PL[B])',
  );
  await board.shows('.toast', 'Opened puzzle.sgf');
  await board.openTab('Solve');
  await board.press('Find a win');
  await board.shows('.verdict', 'Black wins by VCT, in 5 stones');
  for (const stones of [11, 12, 13, 14, 15]) {
    await board.press('Next move');
    await expect.poll(() => board.stonesDrawn(), PATIENCE).toBe(stones);
  }
  await board.shows('.status', 'Black wins with five in a row');
  expect(await board.moves()).toMatch(/^k8 l8 /);

  await board.press('Leave the proof');
  await expect.poll(() => board.stonesDrawn(), PATIENCE).toBe(10);
});

test('a saved proof opens again, unless it has been spoilt', async ({ visit }) => {
  const board = await visit(FOUR_THREE);
  await board.openTab('Solve');
  await board.press('Find a win');
  const proof = String(await board.downloadBy('Save the proof'));
  await board.openFile('proof.json', proof);
  await board.shows('.verdict', 'the referee has checked this proof');
  await board.openFile('spoilt.json', proof.replace('"play":"k8"', '"play":"b12"'));
  await board.shows('dialog [role=alert]', 'spoilt.json: the proof does not hold');
});

test('the analysis knows the strategy', async ({ visit }) => {
  const board = await visit('#h8i9', { analysis: true });
  await board.shows('.lines', /Win \d+/);
});

test('the solver tells no win from a threat, and lists the defences', async ({ visit }) => {
  const board = await visit('#h8a1i8a5j8');
  await board.openTab('Solve');
  await board.choose('Attack with', 'Fours only (VCF)');
  await board.press('Find a win');
  await board.shows('.verdict', 'White has no win by VCF; a slower win, with quiet moves, may exist');
  await board.press('Defend');
  await board.shows('.verdict', 'Black threatens to win');
  expect((await board.text('[aria-label=Defences] button')).split('\n').sort()).toEqual(['g8', 'k8']);
});

test('a review finds the move that lost the game, and a better one', async ({ visit }) => {
  const board = await visit('#h8i9i8h9j8a1g8k8f8', { viewport: { width: 1280, height: 800 } });
  await board.openTab('Review');
  await board.choose('Time a move', '0.1 s');
  await board.press('Review these moves');
  await board.shows('[aria-label=Summary]', 'White lost the game at move 6, a1');
  await board.page.getByRole('button', { name: 'a1??' }).click();
  await board.shows('.comment', 'lost the game');
  expect(await board.isInView('[aria-label=Summary]')).toBe(true);
  for (const save of ['Save with notes', 'Save as a page'])
    expect(await board.isInView(`button:has(:text-is("${save}"))`)).toBe(true);
  await board.press('Try the better line');
  expect(await board.moves()).toMatch(/j8\S* [gk]8/);
  expect(String(await board.downloadBy('Save with notes'))).toContain('BM[2]');
});

test('the library runs in a page, starts nothing on import, and can be stopped', async ({ visit }) => {
  const { page } = await visit('licences.txt', { isolated: false });
  await page.evaluate(`import('./tessera.js').then((library) => { globalThis.tessera = library; })`);
  expect(page.workers()).toEqual([]);
  const answers = await page.evaluate(`(async () => {
    const engine = tessera.createEngine();
    const stop = new AbortController();
    const stopped = await engine.analyse('h8 i9', { timeMs: 600000, signal: stop.signal, onProgress: () => stop.abort() });
    const block = await engine.analyse('b3 c3 h8 d3 m12 e3 k5 f3 n2 a15', { depth: 4 });
    const refusal = await engine.analyse('h8 h8').catch((error) => error instanceof tessera.InputError);
    await engine.close();
    return [stopped.best.length, block.best, refusal, tessera.judge('h8').toMove];
  })()`);
  expect(answers).toEqual([1, ['g3'], true, 'second']);
  await expect.poll(() => page.workers().length, PATIENCE).toBe(0);
});

test("the manual's example runs in a page", async ({ visit }) => {
  const [, example] = /^```js\n(.*?)^```/ms.exec(readFileSync(packagePath('docs', 'web.md'), 'utf8'));
  const { page } = await visit('licences.txt');
  const logged = page.waitForEvent('console', {
    predicate: (message) => message.type() === 'log',
    timeout: 30_000,
  });
  await page.addScriptTag({ type: 'module', content: example.replace("'/tessera/", "'./") });
  expect((await logged).text()).toMatch(/^\[[a-o]\d+\] 0\.\d+$/);
});
