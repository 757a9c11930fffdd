import { type Command, InvalidArgumentError } from 'commander';
import { parseRule } from '../game/rules.js';
import { TENSOR_NAMES, type TensorName } from '../network/tensors.js';
import type { Losses } from '../training/fitting/rounds.js';
import type { EpochLosses } from '../training/fitting/train.js';
import { fileArgument, fileOption } from './common/file-flags.js';
import { addJsonFlag } from './common/flags.js';
import { print, printJson } from './common/output.js';
import { examples, UsageError } from './common/program.js';
import { clearStatus, showStatus } from './common/progress.js';
import { wholeNumber } from './common/values.js';
import { addFitFlags, addThreadsFlag, type FitFlags, fitChoicesOf } from './training/flags.js';

interface TrainFlags extends FitFlags {
  readonly out: string;
  readonly seed: number;
  readonly from?: string;
  readonly linksFrom?: string;
  readonly json?: boolean;
}

function tensorsNamed(text: string): TensorName[] {
  const words = text.trim().split(/[\s,]+/);
  const names = TENSOR_NAMES.filter((name) =>
    words.some((word) => word.toLowerCase() === name.toLowerCase()),
  );
  if (names.length < new Set(words).size)
    throw new InvalidArgumentError(`Name some of ${TENSOR_NAMES.join(', ')}.`);
  return names;
}

export function registerTrain(program: Command): void {
  const command = program
    .command('train')
    .description('fit the evaluation and the move policy to self-play data')
    .addArgument(fileArgument('<files...>', 'data from selfplay, the newest last', 'read'))
    .addOption(fileOption('-o, --out <file>', 'the weights file to write', 'write').makeOptionMandatory())
    .addOption(fileOption('--from <file>', 'go on from these weights (default: start at random)', 'read'))
    .addOption(
      fileOption(
        '--links-from <file>',
        "give --from the links that another rule's weights have learnt",
        'read',
      ),
    )
    .option('--only <tensors>', 'fit just these tensors of --from, such as queries,codeScores', tensorsNamed)
    .option('--seed <n>', 'fixes every random choice', wholeNumber(0), 1);
  addJsonFlag(addThreadsFlag(addFitFlags(command)))
    .addHelpText('after', examples('tessera train renju.tsp --from weights/renju.tnn --out new.tnn'))
    .action(trainWeights);
}

function curveRow(...cells: string[]): string {
  return cells.map((cell, index) => cell.padStart(index === 0 ? 5 : 10)).join('');
}

function printStart({ value, policy }: Losses): void {
  print(curveRow('Epoch', 'value', 'held out', 'policy', 'held out'));
  print(curveRow('0', '', value.toFixed(4), '', policy.toFixed(4)));
}

function printLosses({ epoch, training, heldOut }: EpochLosses): void {
  clearStatus();
  const losses = [training.value, heldOut.value, training.policy, heldOut.policy];
  print(curveRow(String(epoch), ...losses.map((loss) => loss.toFixed(4))));
}

async function trainWeights(paths: string[], flags: TrainFlags): Promise<void> {
  if (flags.only && flags.from === undefined)
    throw new UsageError('--only needs --from, whose other tensors it keeps');
  if (flags.linksFrom !== undefined && flags.from === undefined)
    throw new UsageError('--links-from needs --from, to which it adds them');
  const { startFrom } = await import('../training/fitting/start.js');
  const { positionsIn, readData } = await import('../training/data-file.js');
  const { settingsFor } = await import('../training/fitting/settings.js');
  const { train } = await import('../training/fitting/train.js');
  const { encodeWeights } = await import('../eval/weights.js');
  const { writeFileAtomically } = await import('../hosts/files.js');
  const { untilStopped } = await import('./arena/session.js');

  const files = paths.map(readData);
  const rule = parseRule(files[0].settings.rule);
  const from = flags.from === undefined ? undefined : startFrom(rule, flags.from, flags.linksFrom);
  const checkpoint = `${flags.out}.checkpoint`;
  const trained = await untilStopped((signal) =>
    train({
      files,
      settings: settingsFor(fitChoicesOf(flags, flags.seed), from?.weights, positionsIn(files)),
      from,
      checkpoint,
      signal,
      onProgress: (done, total) => showStatus(`Training: ${Math.floor((100 * done) / total)}%`),
      onStart: flags.json ? undefined : printStart,
      onEpoch: flags.json ? undefined : printLosses,
    }),
  ).finally(clearStatus);
  if (trained) await writeFileAtomically(flags.out, encodeWeights(trained.weights));
  if (flags.json)
    printJson(
      trained
        ? { file: flags.out, before: trained.before, curve: trained.curve }
        : { file: null, checkpoint },
    );
  else print(trained ? `Wrote ${flags.out}.` : `Stopped. The same command goes on from ${checkpoint}.`);
}
