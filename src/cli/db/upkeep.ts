import { asComments } from '../../database/entry.js';
import { asksForGames } from '../../database/game-filter.js';
import { listImports } from '../../database/imports.js';
import { editEntry } from '../../database/keep.js';
import { removeGames, undoImport } from '../../database/removal.js';
import { printable } from '../../formats/printable.js';
import { InputError } from '../../game/errors.js';
import { counted, grouped, print, printJson } from '../common/output.js';
import { readPosition } from '../common/position.js';
import { UsageError } from '../common/program.js';
import { table } from '../common/table.js';
import { readFilter } from './filter.js';
import type { DbFlags, NoteFlags, RemoveFlags } from './flags.js';
import { open } from './open.js';
import { printExploration } from './query.js';

const LONGEST_NOTE = 10_000;

export function runImports({ db, json }: DbFlags): void {
  const imports = listImports(open(db));
  const rows = imports.map(({ id, file, games, positions, finished }) => [
    ...[`${id}`, printable(file), grouped(games), grouped(positions)],
    finished ? '' : 'unfinished',
  ]);
  const lines =
    rows.length > 0 ? table('rlrrl', [['Import', 'File', 'Games', 'Positions', ''], ...rows]) : [];
  if (json) printJson({ imports });
  else print(...lines, counted(imports.length, 'import'));
}

export async function runRemove(words: readonly string[], flags: RemoveFlags): Promise<void> {
  const filter = await readFilter(words, flags);
  const choosesGames = asksForGames(filter) || !!filter.position || !!filter.variant;
  if (choosesGames === (flags.import !== undefined))
    throw new UsageError('give --import N, or else a position or filters that choose games');
  const database = open(flags.db);
  const removal =
    flags.import === undefined ? removeGames(database, filter) : undoImport(database, flags.import);
  if (flags.json) printJson(removal);
  else print(`Removed ${counted(removal.games, 'game')} and ${counted(removal.positions, 'position')}`);
}

export async function runNote(words: readonly string[], flags: NoteFlags): Promise<void> {
  const comment = flags.comment.replace(/\r\n?/g, '\n').trim();
  if (comment.length > LONGEST_NOTE)
    throw new InputError(`a note has at most ${grouped(LONGEST_NOTE)} characters`);
  const position = await readPosition(words, flags);
  const database = open(flags.db, { create: true });
  editEntry(database, position.game, () => ({ comments: asComments(comment) }));
  printExploration(database, position, flags);
}
