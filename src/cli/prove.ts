import type { Command } from 'commander';
import type { ProveProgress, Proving } from '../engine/proving/prove.js';
import { InputError } from '../game/errors.js';
import type { Game } from '../game/game.js';
import { formatPoint } from '../game/notation.js';
import { colourName, opponent } from '../game/sides.js';
import { writeFileAtomically } from '../hosts/files.js';
import { fileOption } from './common/file-flags.js';
import {
  addJsonFlag,
  addPositionFlags,
  type LimitFlags,
  type OutputFlags,
  POSITION_HELP,
  type PositionFlags,
  positionArgument,
} from './common/flags.js';
import { untilInterrupted } from './common/interrupt.js';
import { addWeightsFlag } from './common/jobs.js';
import { counted, note, print, printJson, ruleLine } from './common/output.js';
import { readPosition } from './common/position.js';
import { examples } from './common/program.js';
import { clearStatus, showStatus } from './common/progress.js';
import { parseDuration, wholeNumber } from './common/values.js';

interface ProveFlags extends PositionFlags, Pick<LimitFlags, 'time' | 'nodes'>, OutputFlags {
  readonly state: string;
  readonly proof?: string;
  readonly strategy?: string;
  readonly weights?: string;
}

export function registerProve(program: Command): void {
  const command = program
    .command('prove')
    .description('prove that the side to move loses, in freestyle or standard Gomoku, however long it takes')
    .addArgument(positionArgument('<position...>', POSITION_HELP))
    .addOption(
      fileOption(
        '--state <file>',
        'keep the work here, and go on from it after a stop',
        'extend',
      ).makeOptionMandatory(),
    )
    .addOption(fileOption('--proof <file>', 'write the proof, once every reply is proved', 'write'))
    .addOption(fileOption('--strategy <file>', 'write a strategy for the replies that are proved', 'write'))
    .option('--time <time>', 'time limit of this run, such as 5s or 2h', parseDuration)
    .option('--nodes <n>', 'node limit of this run', wholeNumber(1));
  addJsonFlag(addWeightsFlag(addPositionFlags(command)))
    .addHelpText('after', examples('tessera prove h8 --state h8.state --proof h8.json'))
    .action(runProve);
}

async function runProve(words: string[], flags: ProveFlags): Promise<void> {
  const { game, reportCoords: coords } = await readPosition(words, flags);
  const [{ prove }, { nodeAssets }, { stateFileAt }, { drawStrategy, whyNoStrategy }] = await Promise.all([
    import('../engine/proving/prove.js'),
    import('../hosts/assets.js'),
    import('../hosts/state-file.js'),
    import('../engine/strategy/draw.js'),
  ]);
  const refusal = flags.strategy === undefined ? null : whyNoStrategy(game);
  if (refusal) throw new InputError(refusal);
  const proving = await untilInterrupted((signal) =>
    prove(game, nodeAssets, {
      stateFile: stateFileAt(flags.state, 'prove'),
      weightsFile: flags.weights,
      timeMs: flags.time,
      nodes: flags.nodes,
      signal,
      onProgress: (progress) => showStatus(effortOf(progress)),
    }),
  ).finally(clearStatus);

  const { conclusion, replies, lemmas, nodes, timeMs } = proving;
  const open = proving.open.map((point) => formatPoint(point, game.size, flags.json ? flags.coords : coords));
  if (flags.json)
    printJson({ result: conclusion ? 'proved' : 'unknown', replies, open, lemmas, nodes, timeMs });
  else {
    const winner = colourName(game.rule, opponent(game.toMove));
    const verdict = conclusion ? `${winner} wins against every reply` : `Still open: ${open.join(' ')}`;
    print(ruleLine(game.rule, game.size), verdict, effortOf(proving));
  }
  if (flags.proof !== undefined) await saveProof(flags.proof, game, proving);
  if (flags.strategy === undefined) return;
  const strategy = drawStrategy(game, proving);
  if (strategy) await writeFileAtomically(flags.strategy, strategy);
  else note(`no reply is proved, so ${flags.strategy} is not written`);
}

async function saveProof(
  path: string,
  { position }: Game,
  { conclusion, readLemmas }: Proving,
): Promise<void> {
  if (!conclusion) return note(`there is no proof, so ${path} is not written`);
  const { writeLemmas } = await import('../proof/lemmas/lemma-file.js');
  await writeFileAtomically(path, writeLemmas(position, conclusion, readLemmas));
}

function effortOf({ replies, open, lemmas, nodes, timeMs }: ProveProgress): string {
  const share = `Replies proved: ${replies - open.length} of ${replies}`;
  return `${share}; ${counted(lemmas, 'lemma')}; ${counted(nodes, 'node')} in ${timeMs} ms`;
}
