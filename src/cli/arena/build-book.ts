import { existsSync } from 'node:fs';
import { checkBookRoot } from '../../arena/openings/checks.js';
import { growBook } from '../../arena/openings/grow-book.js';
import { Book } from '../../book/book.js';
import { formatBook } from '../../book/book-file.js';
import { Engine } from '../../engine/engine.js';
import { writeFileAtomically } from '../../hosts/files.js';
import { nodeThreads } from '../../hosts/node-threads.js';
import { limitsOf } from '../common/flags.js';
import { untilInterrupted } from '../common/interrupt.js';
import { counted, print, printJson, ruleLine } from '../common/output.js';
import { progressBar } from '../common/progress.js';
import type { BuildFlags } from './book-flags.js';
import { shapesIn } from './opening-files.js';
import { readBook, readPositionFor } from './read-book.js';

export async function buildBook(argument: readonly string[], flags: BuildFlags): Promise<void> {
  const { file, positions, lines, threads, hash, coords } = flags;
  const earlier = existsSync(file) ? await readBook(file, flags) : undefined;
  const { game, ruleAssumed } = await readPositionFor(earlier, argument, flags);
  checkBookRoot(game);
  const { rule, size } = game;
  const book = earlier ?? new Book(rule, size);
  const avoid = await shapesIn(flags.avoid ?? [], { rule, size, coords });

  const limits = limitsOf(flags);
  const engine = new Engine(nodeThreads, { threads, hash });
  const bar = progressBar('Positions', positions);
  const onPosition = async (done: number): Promise<void> => {
    await writeFileAtomically(file, formatBook(book));
    bar.update(done);
  };
  const added = await untilInterrupted((signal) =>
    growBook(engine, book, game, { positions, lines, limits, avoid, signal, onPosition }),
  ).finally((): Promise<void> => {
    bar.stop();
    return engine.close();
  });

  const total = book.entries.length;
  if (flags.json) return printJson({ added, positions: total });
  print(ruleLine(rule, size, ruleAssumed), `Added ${counted(added, 'position')}; ${file} holds ${total}.`);
}
