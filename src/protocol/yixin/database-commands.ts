/** The window's commands for the database. The code behind them, and SQLite, load at the first. */

import { InputError, quoted } from '../../game/errors.js';
import type { Game } from '../../game/game.js';
import type { Call, Command } from '../gomocup/commands.js';
import { parseNumber } from '../gomocup/info.js';
import type { GomocupState } from '../gomocup/state.js';
import { StoneList } from '../stone-list.js';
import type { WindowDatabase } from './window-database.js';
import type { WindowFiles } from './window-files.js';
import { unquoted } from './wire.js';

type Work = (database: WindowDatabase, game: Game, text: string) => void;

const MAX_DEPTH = 999;

export const DATABASE_COMMANDS: Readonly<Record<string, Command>> = {
  yxquerydatabaseall: query((database, game) => database.tellMoves(game)),
  yxquerydatabaseallt: query((database, game) => {
    database.tellMoves(game);
    database.tellComment(game);
  }),
  yxquerydatabaseone: query((database, game) => database.tellValue(game)),
  yxquerydatabasetext: query((database, game) => database.tellComment(game)),

  yxedittvddatabase: atPosition('text and block', editValue),
  yxedittextdatabase: atPosition('quotation and block', (database, game, text) =>
    database.editComment(game, unquoted(text)),
  ),
  yxeditlabeldatabase: atPosition('text and block', (database, game, text) => database.editLabel(game, text)),
  yxsetbestmovedatabase: atPosition('block', (database, game) => database.editMark(game, '!')),
  yxclearbestmovedatabase: atPosition('block', (database, game) => database.editMark(game, '')),
  yxdeletedatabaseone: atPosition('block', (database, game) => database.deleteOne(game)),
  yxdeletedatabaseall: atPosition('text and block', (database, game, text) =>
    database.deleteAfter(game, text),
  ),

  yxsetdatabase: { takes: 'path', silent: true, run: choose },
  yxsavedatabase: { silent: true, run: async (state) => (await state.database()).tellSaved() },
  yxdbcheck: { silent: true, run: async (state) => (await state.database()).check() },
  yxdbmerge: withPath((files, path) => files.merge(path)),
  yxlibtodb: withPath((files, path, { rule }) => files.merge(path, rule)),
  yxdbsplit: withPath((files, path, { game }) => files.split(path, game)),
  yxdbtolib: withPath((files, path, { game }) => files.write(path, 'renlib', game)),
  yxdbtotxt: withPath((files, path, { game }) => files.writeTable(path, game)),
  yxdbtotxtall: withPath((files, path) => files.writeTable(path)),
};

function query(work: Work): Command {
  return { ...atPosition('block', work), keepsPondering: true };
}

/** The list becomes the position for a later command that takes a path, but never that of the game in play. */
function atPosition(takes: Command['takes'], work: Work): Command {
  return {
    takes,
    silent: true,
    async run(state, { text, lines }) {
      const { rule, coordinates } = state;
      const stones = lines.map((line) => coordinates.point(line));
      // While fifth stones are offered the list holds them all, and need not be a legal game.
      const game = StoneList.inTurns(coordinates.size, stones).game(rule, 'us');
      state.queried = game;
      if (state.brain.settings.usesDatabase !== false) work(await state.database(), game, text);
    },
  };
}

function withPath(
  work: (files: WindowFiles, path: string, state: GomocupState) => void | Promise<void>,
): Command {
  return {
    takes: 'path',
    silent: true,
    run: async (state, { text }) => work(await (await state.database()).files(), text, state),
  };
}

async function choose(state: GomocupState, { text }: Call): Promise<void> {
  await (await state.database()).choose(text);
  state.brain.change({ usesDatabase: true });
}

function editValue(database: WindowDatabase, game: Game, text: string): void {
  const numbers = text.split(/\s+/);
  if (numbers.length !== 4)
    throw new InputError(`${quoted(text)}: expected a mask, a label, a value and a depth`);
  const [mask, label, value, depth] = numbers.map(parseNumber);
  database.editValue(game, {
    ...(mask & 1 && { label: label > 32 && label < 127 ? String.fromCharCode(label).toLowerCase() : '' }),
    ...(mask & 2 && { value, bound: 'exact' }),
    ...(mask & 4 && { depth: Math.min(Math.max(depth, 0), MAX_DEPTH), bound: 'exact' }),
  });
}
