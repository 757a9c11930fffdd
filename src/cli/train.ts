import { basename } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import type { SelfPlayData } from '../training/data-file.js';
import type { EpochLosses } from '../training/train.js';
import { addJsonFlag } from './common/flags.js';
import { print, printJson } from './common/output.js';
import { examples } from './common/program.js';
import { wholeNumber } from './common/values.js';

interface TrainFlags {
  readonly out: string;
  readonly from?: string;
  readonly epochs: number;
  readonly rate: number;
  readonly seed: number;
  readonly json?: boolean;
}

export function registerTrain(program: Command): void {
  const command = program
    .command('train')
    .description('fit the evaluation and the move policy to self-play data')
    .argument('<files...>', 'data from selfplay')
    .requiredOption('-o, --out <file>', 'the weights file to write')
    .option('--from <file>', 'go on from these weights (default: start at random)')
    .option('--epochs <n>', 'passes over the data', wholeNumber(1, 10_000), 6)
    .option('--rate <r>', 'the first learning rate, which falls to 0', parseRate, 0.01)
    .option('--seed <n>', 'fixes every random choice', wholeNumber(0), 1);
  addJsonFlag(command)
    .addHelpText('after', examples('tessera train renju.tsp --from weights/renju.tnn --out new.tnn'))
    .action(trainWeights);
}

function parseRate(text: string): number {
  const rate = Number(text);
  if (rate > 0 && rate <= 0.1) return rate;
  throw new InvalidArgumentError('Give a number above 0 and up to 0.1.');
}

function curveRow(...cells: string[]): string {
  return cells.map((cell, index) => cell.padStart(index === 0 ? 5 : 10)).join('');
}

function printLosses({ epoch, training, heldOut }: EpochLosses): void {
  if (epoch === 1) print(curveRow('Epoch', 'value', 'held out', 'policy', 'held out'));
  const losses = [training.value, heldOut.value, training.policy, heldOut.policy];
  print(curveRow(String(epoch), ...losses.map((loss) => loss.toFixed(4))));
}

/** The commands that make these weights again, given the weights that played each file. */
function recipe(paths: readonly string[], files: readonly SelfPlayData[], flags: TrainFlags): string[] {
  const names = paths.map((path) => basename(path));
  const plays = files.map(({ settings: { rule, size, nodes, seed }, games }, index) => {
    const game = `--rule ${rule} --size ${size.width}x${size.height}`;
    return `tessera selfplay ${names[index]} ${game} --games ${games.size} --nodes ${nodes} --seed ${seed}`;
  });
  const from = flags.from ? ` --from ${basename(flags.from)}` : '';
  const fit = `--epochs ${flags.epochs} --rate ${flags.rate} --seed ${flags.seed}`;
  return [...plays, `tessera train ${names.join(' ')}${from} ${fit} --out ${basename(flags.out)}`];
}

async function trainWeights(paths: string[], flags: TrainFlags): Promise<void> {
  const { readData } = await import('../training/collect.js');
  const { train } = await import('../training/train.js');
  const { encodeWeights } = await import('../eval/weights.js');
  const { loadKernels, readWeights } = await import('../hosts/assets.js');
  const { writeFileAtomically } = await import('../hosts/files.js');

  const start = flags.from === undefined ? undefined : readWeights(flags.from);
  const files = await Promise.all(paths.map(readData));
  const curve: EpochLosses[] = [];
  const onEpoch = flags.json ? (losses: EpochLosses): unknown => curve.push(losses) : printLosses;
  const values = train(files, loadKernels(), { ...flags, start, onEpoch });
  await writeFileAtomically(
    flags.out,
    encodeWeights({ values, note: recipe(paths, files, flags).join('\n') }),
  );
  if (flags.json) printJson({ file: flags.out, curve });
  else print(`Wrote ${flags.out}.`);
}
