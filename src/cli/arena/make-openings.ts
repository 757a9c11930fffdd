import { OpeningMaker } from '../../arena/openings/balanced.js';
import { Engine } from '../../engine/engine.js';
import { writePos } from '../../formats/pos.js';
import { Game } from '../../game/game.js';
import { FREESTYLE } from '../../game/rules.js';
import { writeFileAtomically } from '../../hosts/files.js';
import { nodeThreads } from '../../hosts/node-threads.js';
import { recordOf } from '../../record/record.js';
import { untilInterrupted } from '../common/interrupt.js';
import { counted, note } from '../common/output.js';
import { progressBar } from '../common/progress.js';
import type { OpeningsFlags } from './book-flags.js';
import { shapesIn } from './opening-files.js';

export async function makeOpenings(flags: OpeningsFlags): Promise<void> {
  const { rule = FREESTYLE, size = rule.size, coords, count, nodes, seed = 0 } = flags;
  const avoid = await shapesIn(flags.avoid ?? [], { rule, size, coords });
  const engine = new Engine(nodeThreads, { hash: 1 });
  const maker = new OpeningMaker(engine, Game.start(rule, size), { seed, nodes, avoid });

  const lines: string[] = [];
  const bar = progressBar('Openings', count);
  await untilInterrupted(async (signal) => {
    try {
      for await (const game of maker.sound(flags.stones, signal)) {
        bar.update(lines.push(writePos(recordOf(game.position), { coords })));
        if (lines.length === count) break;
      }
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      bar.stop();
      await engine.close();
    }
  });

  if (lines.length < count) note(`found ${counted(lines.length, 'even opening')}`);
  if (flags.out === undefined) process.stdout.write(lines.join(''));
  else if (lines.length > 0) await writeFileAtomically(flags.out, lines.join(''));
}
