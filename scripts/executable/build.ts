/** Builds the single-file brain into release/: `build.ts linux [NODE]` or `build.ts windows NODE.EXE`. */

import '../../src/cli/common/node-version.js';
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chmod, mkdir, mkdtemp, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join, relative, resolve } from 'node:path';
import { zipSync } from 'fflate';
import { InputError } from '../../src/game/errors.js';
import { readBytes, writeFileAtomically } from '../../src/hosts/files.js';
import { packagePath } from '../../src/hosts/paths.js';
import { licenceOfNode } from '../licences.js';
import { bundleScripts, type Scripts } from './bundle.js';
import { TARGETS, type Target } from './targets.js';

/** The files that the brain reads, by folder. */
const CARRIED: Readonly<Record<string, RegExp>> = {
  dist: /\.wasm$/,
  weights: /\.tnn$/,
  openings: /\.(book|strategy)$/,
};

/** Node looks for its program under these names. */
const RESOURCE = 'NODE_SEA_BLOB';
const FUSE = 'NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2';

/** Where a 64-bit Windows program points to its header, and where that points to the signature at its end. */
const PE_HEADER_POINTER = 0x3c;
const PE_SIGNATURE_ENTRY = 168;

const MAX_RUNTIME_BYTES = 2 ** 29;

const { inject } = createRequire(import.meta.url)('postject') as {
  inject(file: string, resource: string, data: Buffer, options: { sentinelFuse: string }): Promise<void>;
};

/** The program's format can change with Node's minor version, so that must be the one that packs it. */
async function readRuntime(path: string, { magic }: Target, system: string): Promise<Buffer> {
  const runtime = Buffer.from(await readBytes(path, MAX_RUNTIME_BYTES));
  if (runtime.toString('latin1', 0, magic.length) !== magic || !runtime.includes(`${FUSE}:0`))
    throw new InputError(`${path} is not a self-contained Node runtime for ${system}`);
  const series = process.version.replace(/\d+$/, '');
  if (!runtime.includes(`\0${series}`))
    throw new InputError(`${path} is not Node ${series}x, which runs this build`);
  return runtime;
}

/** Node's signature would be false once the program is inside, and Windows distrusts that more than none. */
function unsigned(exe: Buffer): Buffer {
  const entry = exe.readUInt32LE(PE_HEADER_POINTER) + PE_SIGNATURE_ENTRY;
  const start = exe.readUInt32LE(entry);
  return start > 0 ? exe.fill(0, entry, entry + 8).subarray(0, start) : exe;
}

function sqliteAddon({ sqlite }: Target): string {
  const binding = dirname(createRequire(import.meta.url).resolve('@photostructure/sqlite/package.json'));
  return join(binding, 'prebuilds', sqlite, '@photostructure+sqlite.glibc.node');
}

async function packProgram(scratch: string, target: Target, scripts: Scripts): Promise<Buffer> {
  const [main, worker, licences, output, config] = [
    'brain.cjs',
    'worker.cjs',
    'licences.txt',
    'blob',
    'sea.json',
  ].map((name) => join(scratch, name));
  const assets: Record<string, string> = {
    'worker.cjs': worker,
    'sqlite.node': sqliteAddon(target),
    'dist/licences.txt': licences,
  };
  for (const [folder, pattern] of Object.entries(CARRIED)) {
    const names = existsSync(packagePath(folder)) ? await readdir(packagePath(folder)) : [];
    for (const name of names.filter((each) => pattern.test(each)))
      assets[`${folder}/${name}`] = packagePath(folder, name);
  }
  for (const [name, script] of scripts.packages) {
    assets[`packages/${name}`] = join(scratch, encodeURIComponent(name));
    await writeFile(assets[`packages/${name}`], script);
  }
  await writeFile(main, scripts.brain);
  await writeFile(worker, scripts.worker);
  await writeFile(licences, scripts.licences);
  // The main script is named from its own folder, as that name is kept in the executable.
  await writeFile(
    config,
    JSON.stringify({ main: 'brain.cjs', output, assets, disableExperimentalSEAWarning: true }),
  );
  execFileSync(process.execPath, ['--experimental-sea-config', config], { cwd: scratch, stdio: 'pipe' });
  return readFile(output);
}

async function buildExecutable(system: string, runtimePath: string | undefined): Promise<string[]> {
  const target = TARGETS[system];
  if (!runtimePath && system === 'windows' && process.platform !== 'win32')
    throw new InputError('give the path of node.exe for Windows x64: npm run exe:windows -- PATH');
  const given = resolve(process.env.INIT_CWD ?? '.', runtimePath ?? process.execPath);
  const runtime = await readRuntime(given, target, system);
  const scripts = await bundleScripts();
  const licences = `${scripts.licences}\n${licenceOfNode([given, process.execPath])}`;

  await mkdir(packagePath('release'), { recursive: true });
  const scratch = await mkdtemp(packagePath('release', '.scratch-'));
  const executable = packagePath('release', target.file);
  try {
    const draft = join(scratch, target.file);
    await writeFile(draft, system === 'windows' ? unsigned(runtime) : runtime);
    await inject(draft, RESOURCE, await packProgram(scratch, target, { ...scripts, licences }), {
      sentinelFuse: FUSE,
    });
    await chmod(draft, 0o755);
    await rename(draft, executable);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
  if (!target.archive) return [executable];

  const archive = packagePath('release', target.archive);
  const files = {
    [target.file]: await readFile(executable),
    'LICENSE.txt': Buffer.from(licences),
  };
  await writeFileAtomically(archive, zipSync(files));
  return [executable, archive];
}

try {
  for (const file of await buildExecutable(process.argv[2], process.argv[3]))
    console.log(relative('.', file));
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
}
