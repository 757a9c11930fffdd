import {
  copyFileSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type Argument, type Command, Option } from 'commander';
import { describe, expect, test } from 'vitest';
import { createTessera } from '../../src/cli/commands.js';
import { fileUsesOf } from '../../src/cli/common/file-flags.js';
import { claim } from '../../src/hosts/claim.js';
import { packagePath } from '../../src/hosts/paths.js';
import { temporaryFolder, tessera } from '../support/cli.js';

type Input = Option | Argument;

const PRECIOUS = '(;GM[4]SZ[15];B[hh];W[ii])\n(;GM[4]SZ[15];B[hh];W[hi])\n';
/** What a flag's help may call a value that is free text and no file. */
const TEXTS = /<(words|name|name\.\.\.|moves|line|url|text)>$/;

const leavesOf = (command: Command): Command[] =>
  command.commands.length > 0 ? command.commands.flatMap(leavesOf) : [command];
const wordsOf = (command: Command): string[] =>
  command.parent ? [...wordsOf(command.parent), command.name()] : [];
const nameOf = (input: Input) => (input instanceof Option ? input.long : input.name());
const labelOf = (command: Command, input: Input) => [...wordsOf(command), nameOf(input)].join(' ');

function undeclaredIn(command: Command) {
  const declared = fileUsesOf(command).map(({ input }) => input);
  const mayNameFile = (option: Option) =>
    /[<[]/.test(option.flags) &&
    (/file|folder|path|dir/.test(option.flags.split(' ').at(-1)) ||
      !(option.parseArg || TEXTS.test(option.flags)));
  return [...command.registeredArguments, ...command.options.filter(mayNameFile)]
    .filter((input) => !declared.includes(input))
    .map((input) => labelOf(command, input));
}

const COMMANDS = leavesOf(createTessera());

/** Every flag and argument of every command that has one of these uses. */
function inputsThat(...accesses: string[]) {
  return COMMANDS.flatMap((command) =>
    fileUsesOf(command)
      .filter(({ access }) => accesses.includes(access))
      .map((use) => ({ ...use, command, label: labelOf(command, use.input) })),
  );
}

/** What a command must be given besides, where a new file's name will not do. */
const NEEDED = { '--to': 'sgf', '--queue': 'redis://127.0.0.1:1', '--comment': 'note' };

function argsFor(command: Command, folder: string, given: Map<Input, string>) {
  const spare = (input: Input) => NEEDED[nameOf(input)] ?? join(folder, `spare${nameOf(input)}`);
  const options = command.options.flatMap((option) => {
    const value = given.get(option) ?? (option.mandatory ? spare(option) : undefined);
    if (value === undefined) return [];
    return [option.long, option.long === '--info' ? `weights=${value}` : value];
  });
  const words = command.registeredArguments.flatMap(
    (each) => given.get(each) ?? (each.required ? spare(each) : []),
  );
  const needsEngine = command.name() === 'match' && !options.includes('--engine');
  return [...wordsOf(command), ...words, ...options, ...(needsEngine ? ['--engine', 'none'] : [])];
}

/** Gives the refusal, or `admitted` if the command would have begun its work. */
async function atTheDoor(args: string[]) {
  const program = createTessera();
  for (const command of leavesOf(program)) command.action(() => {});
  return program.parseAsync(args, { from: 'user' }).then(
    () => 'admitted',
    (error) => error.message,
  );
}

/** A value for the input, and the file of the user's that it then stands for. */
function preciousFor({ makesFolder, pathsIn }, folder: string) {
  const value = join(folder, 'mine.sgf');
  const path = makesFolder ? pathsIn(value, {})[0] : value;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, PRECIOUS);
  return { value, path };
}

describe('the definitions of the commands', () => {
  test('say of every flag and argument that could name a file what is done to it', () => {
    expect(COMMANDS.flatMap(undeclaredIn)).toEqual([]);
    expect(inputsThat('write').map(({ label }) => label)).toEqual(
      expect.arrayContaining(['review --sgf', 'db export --out', 'evolve folder']),
    );
  });

  test('would not let a new one escape', () => {
    const command = createTessera().command('new').argument('<into>');
    command.option('--dump <file>', '', String).option('--report <where>').option('--count <n>', '', Number);
    expect(undeclaredIn(command)).toEqual(['new into', 'new --dump', 'new --report']);
  });
});

describe.each(inputsThat('write'))('$label', (use) => {
  test('replaces a file only with --force', async () => {
    const folder = temporaryFolder();
    const { value, path } = preciousFor(use, folder);
    const args = argsFor(use.command, folder, new Map([[use.input, value]]));
    expect(await atTheDoor(args)).toBe(
      `${path} already exists: name another file, or give --force to replace it`,
    );
    expect(await atTheDoor([...args, '--force'])).toBe('admitted');
  });
});

// A database that is its command's only file can clash with none, and has its own locks.
const CONTESTED = inputsThat('write', 'extend', 'share').filter(
  ({ access, command }) => access !== 'share' || fileUsesOf(command).length > 1,
);

describe.each(CONTESTED)('$label', (use) => {
  const { command, input } = use;
  const others = fileUsesOf(command).filter(
    (other) =>
      other.input !== input && !other.makesFolder && labelOf(command, other.input) !== 'play --resume',
  );
  const force = command.options.some(({ long }) => long === '--force') ? ['--force'] : [];

  if (others.length > 0)
    test('is no other file of its command, under any name', async () => {
      const folder = temporaryFolder();
      const { value, path } = preciousFor(use, folder);
      const [soft, hard, through] = ['soft', 'hard', 'through'].map((name) => join(folder, name));
      symlinkSync(path, soft);
      linkSync(path, hard);
      symlinkSync(dirname(path), through);
      for (const other of others) {
        for (const alias of [path, soft, hard, `${through}/./${basename(path)}`]) {
          const given = new Map([
            [input, value],
            [other.input, alias],
          ]);
          const refusal = await atTheDoor([...argsFor(command, folder, given), ...force]);
          expect(refusal, nameOf(other.input)).toContain('is given for two purposes');
        }
      }
    });

  if (use.access !== 'share')
    test('is refused while another process has the file', async () => {
      const folder = temporaryFolder();
      const value = join(folder, 'new.sgf');
      if (use.makesFolder) mkdirSync(value);
      const path = use.makesFolder ? use.pathsIn(value, {})[0] : value;
      const given = new Map([[input, value]]);
      const args = argsFor(command, folder, given);
      const other = claim(path);
      expect(await atTheDoor([...args, ...force])).toBe(`${path} is in use by another process`);
      other.release();
      expect(await atTheDoor(argsFor(command, temporaryFolder(), given))).toBe('admitted');
    });
});

describe('a command that adds to a file leaves one of another kind as it is', () => {
  const engines = ['--engine', 'one', '--engine', 'other'];
  /** What each needs to get as far as opening the file. */
  const REST = {
    'solve --state': ['h8 a1', '--mode', 'any'],
    'match --state': engines,
    'match --log': engines,
    'analyse --db': ['h8'],
    'solve --db': ['h8'],
  };

  test.each(inputsThat('extend', 'share'))('$label', async (use) => {
    const folder = temporaryFolder();
    const { value, path } = preciousFor(use, folder);
    const { command, input, label } = use;
    const given = new Map<Input, string>([[input, value]]);
    if (label === 'review --db') given.set(command.registeredArguments[0], 'h8 i9');
    if (label === 'prove --state') given.set(command.registeredArguments[0], 'h8');
    const args = [...argsFor(command, folder, given), ...(REST[label] ?? [])];
    await expect(createTessera().parseAsync(args, { from: 'user' })).rejects.toThrow(path);
    expect(readFileSync(path, 'utf8')).toBe(PRECIOUS);
  });
});

test('two outputs are not one new file, even through a link to where it will be', async () => {
  const [file, link] = ['new', 'link'].map((name) => join(temporaryFolder(), name));
  symlinkSync(file, link);
  expect(await atTheDoor(['solve', 'h8', '--state', file, '--proof', link, '--force'])).toContain(
    'two purposes',
  );
});

test('a refusal comes before any work, and nothing is left behind', async () => {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'my games.sgf'), PRECIOUS);
  const own = await tessera(
    ['review', 'my', 'games.sgf', '--game', '2', '--sgf', './my games.sgf', '--force'],
    { cwd },
  );
  expect(own).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining('two purposes') });
  expect(readFileSync(join(cwd, 'my games.sgf'), 'utf8')).toBe(PRECIOUS);

  expect((await tessera(['convert', 'j10', '--out', 'my games.sgf', '--force'], { cwd })).code).toBe(0);
  expect(readFileSync(join(cwd, 'my games.sgf'), 'utf8')).toContain('B[jf]');
  expect(readdirSync(cwd)).toEqual(['my games.sgf']);
});

test('a saved game may be saved over itself', async () => {
  const folder = temporaryFolder();
  const game = join(folder, 'game.json');
  writeFileSync(game, '{}');
  expect(await atTheDoor(['play', '--resume', game, '--save', `${folder}/./game.json`])).toBe('admitted');
});

test.each([
  ['its own', 'renju.tnn', 'admitted'],
  ["the user's", 'pente.tnn', expect.stringContaining('best.tnn already exists')],
])('a run folder that is resumed, where the best weights are %s', async (_, best, answer) => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'state.json'), '{}');
  symlinkSync(packagePath('weights', 'renju.tnn'), join(folder, 'generation-0.tnn'));
  copyFileSync(packagePath('weights', best), join(folder, 'best.tnn'));
  expect(await atTheDoor(['evolve', folder])).toEqual(answer);
});

test('a run folder is made with those above it', async () => {
  const folder = join(temporaryFolder(), 'runs', 'first');
  expect(await atTheDoor(['evolve', folder])).toBe('admitted');
  expect(existsSync(folder)).toBe(true);
});
