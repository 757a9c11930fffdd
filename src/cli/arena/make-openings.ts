import { OpeningMaker } from '../../arena/openings/balanced.js';
import { Engine } from '../../engine/engine.js';
import { writePos } from '../../formats/pos.js';
import { Game } from '../../game/game.js';
import { proposedStones } from '../../game/opening-rules.js';
import { FREESTYLE } from '../../game/rules.js';
import { writeFileAtomically } from '../../hosts/files.js';
import { nodeThreads } from '../../hosts/node-threads.js';
import { recordOf } from '../../record/record.js';
import { untilInterrupted } from '../common/interrupt.js';
import { counted } from '../common/output.js';
import { progressBar } from '../common/progress.js';
import type { OpeningsFlags } from './book-flags.js';
import { shapesIn } from './opening-files.js';

const USUAL_LENGTHS = [4, 5, 6];
/** After this many failures in a row, the rule and the lengths have no more to give. */
const PATIENCE = 6;

export async function makeOpenings(flags: OpeningsFlags): Promise<void> {
  const { rule = FREESTYLE, size = rule.size, coords, count, nodes, seed = 0 } = flags;
  const proposal = proposedStones(rule.opening);
  const lengths = flags.stones ?? (proposal ? [proposal] : USUAL_LENGTHS);
  const avoid = await shapesIn(flags.avoid ?? [], { rule, size, coords });
  const engine = new Engine(nodeThreads, { hash: 1 });
  const maker = new OpeningMaker(engine, Game.start(rule, size), { seed, nodes, avoid });

  const lines: string[] = [];
  const bar = progressBar('Openings', count);
  await untilInterrupted(async (signal) => {
    try {
      for (let index = 0, failures = 0; lines.length < count && failures < PATIENCE; index++) {
        const { game, isSound } = await maker.make(index, lengths[index % lengths.length], signal);
        failures = isSound ? 0 : failures + 1;
        if (failures === 0) bar.update(lines.push(writePos(recordOf(game.position), { coords })));
      }
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      bar.stop();
      await engine.close();
    }
  });

  if (lines.length < count) process.stderr.write(`note: found ${counted(lines.length, 'even opening')}\n`);
  if (flags.out === undefined) process.stdout.write(lines.join(''));
  else if (lines.length > 0) await writeFileAtomically(flags.out, lines.join(''));
}
