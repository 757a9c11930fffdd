// Two weights files, or two sets of margins, in games on this machine's threads: tsx bench/weights.ts ONE OTHER
// Each may end in margins, as in new.tnn,futilityMargin=60. Build first: the games run in dist/.
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { rate } from '../src/arena/statistics.js';
import { parseSize } from '../src/game/notation.js';
import { parseRule } from '../src/game/rules.js';
import { readWeights } from '../src/hosts/assets.js';
import { parseMargins } from '../src/search/margins.js';
import { keepingGames } from '../src/training/games/kept-games.js';
import { LocalGameRunner } from '../src/training/games/local-runner.js';
import type { Contender } from '../src/training/games/orders.js';
import { runTrial } from '../src/training/trial.js';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rule: { type: 'string', default: 'freestyle' },
    size: { type: 'string' },
    games: { type: 'string', default: '1000' },
    nodes: { type: 'string', default: '5000' },
    'game-ms': { type: 'string' },
    /** Ends early by an SPRT of 0 against this gain. */
    sprt: { type: 'string' },
    /** A data file to add the games to. */
    keep: { type: 'string' },
    seed: { type: 'string', default: '1' },
    threads: { type: 'string', default: String(availableParallelism()) },
  },
});
const rule = parseRule(flags.rule);
const size = flags.size ? parseSize(flags.size) : rule.size;
const runner = new LocalGameRunner(Number(flags.threads));

async function contenderOf(text: string): Promise<Contender> {
  const [path, ...margins] = text.split(',');
  const allowance = flags['game-ms'] ? { gameMs: Number(flags['game-ms']) } : { nodes: Number(flags.nodes) };
  return { weights: await runner.offer(readWeights(path)), margins: parseMargins(margins.join()), allowance };
}

const { pairs, accepted } = await runTrial({
  rule: rule.name,
  size,
  seed: Number(flags.seed) * 2 ** 40,
  contenders: [await contenderOf(positionals[0]), await contenderOf(positionals[1])],
  mostGames: Number(flags.games),
  bounds: flags.sprt ? { elo0: 0, elo1: Number(flags.sprt), alpha: 0.05, beta: 0.05 } : undefined,
  runner: flags.keep ? await keepingGames(runner, flags.keep, rule, size) : runner,
});
await runner.close();
const { elo, eloError } = rate(pairs);
const verdict = flags.sprt ? `, SPRT: ${accepted ?? 'undecided'}` : '';
console.log(
  `${positionals.join(' over ')}: ${elo.toFixed(0)} ± ${eloError.toFixed(0)} Elo in ${2 * pairs.length} games${verdict}`,
);
