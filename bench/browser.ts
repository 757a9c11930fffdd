/** The engine's speed in Chromium beside its speed in Node: the same searches, in turn, in one run. */

import { Command } from 'commander';
import { launchChromium } from '../scripts/chromium.js';
import type * as BrowserEntry from '../src/browser.js';
import { wholeNumber } from '../src/cli/common/values.js';
import { benchGames, type Speed, speedOf } from '../src/engine/bench.js';
import { writeSgf } from '../src/formats/sgf/write.js';
import { parseRule } from '../src/game/rules.js';
import { packagePath } from '../src/hosts/paths.js';
import { serveFolder } from '../src/hosts/static-server.js';
import * as nodeEntry from '../src/index.js';
import { recordOf } from '../src/record/record.js';

interface Order {
  /** As SGF. */
  readonly positions: readonly string[];
  readonly nodes: number;
}

type Library = Pick<typeof BrowserEntry, 'readGame'> & { createEngine(): nodeEntry.Tessera };

/** Runs in both hosts, so it may use nothing but its arguments. The first search only warms the code. */
async function searchAll(
  library: Library,
  { positions, nodes }: Order,
): Promise<Omit<Speed, 'nodesPerSecond'>[]> {
  const engine = library.createEngine();
  await engine.analyse('h8 j9 f11', { nodes });
  const searches = [];
  for (const sgf of positions) searches.push(await engine.analyse(library.readGame(sgf), { nodes }));
  await engine.close();
  return searches;
}

function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

const { rules, nodes, rounds } = new Command('bench/browser.ts')
  .option('--rules <names...>', 'the rules to measure', ['freestyle', 'renju', 'pente', 'connect6'])
  .option('--nodes <n>', 'nodes for each position', wholeNumber(1), 200_000)
  .option('--rounds <n>', 'turns of each host; the median is reported', wholeNumber(1), 3)
  .parse()
  .opts<{ rules: string[]; nodes: number; rounds: number }>();

const server = await serveFolder(packagePath('dist', 'web'), { port: 0 });
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  await page.goto(server.url);
  console.log(`Chromium ${browser.version()} and Node ${process.version}, one thread, nodes per second`);
  for (const rule of rules.map(parseRule)) {
    const positions = benchGames(rule, rule.size).map((game) => writeSgf(recordOf(game.position)));
    const order: Order = { positions, nodes };
    const script = `import('./tessera.js').then((library) => (${searchAll})(library, ${JSON.stringify(order)}))`;
    const pairs: [inNode: Speed, inBrowser: Speed][] = [];
    while (pairs.length < rounds) {
      pairs.push([speedOf(await searchAll(nodeEntry, order)), speedOf(await page.evaluate<Speed[]>(script))]);
    }
    const [inNode, inBrowser] = [0, 1].map((host) => median(pairs.map((pair) => pair[host].nodesPerSecond)));
    const ratio = median(pairs.map(([node, chromium]) => chromium.nodesPerSecond / node.nodesPerSecond));
    const sameWork = pairs.every(([node, chromium]) => node.nodes === chromium.nodes);
    console.log(
      `${rule.name.padEnd(10)} Node ${inNode}  browser ${inBrowser}  ratio ${ratio.toFixed(2)}  node counts ${sameWork ? 'equal' : 'DIFFER'}`,
    );
  }
} finally {
  await browser.close();
  await server.close();
}
