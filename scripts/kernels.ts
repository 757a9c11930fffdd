import { mkdir, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { packagePath } from '../src/hosts/paths.js';
import { WEIGHTS_BYTES } from '../src/kernels/layout.js';
import { BLOCK_BYTES, GROUP_BYTES, offsetOf } from '../src/network/placement.js';
import { TENSOR_NAMES } from '../src/network/tensors.js';

const OUTPUT = packagePath('dist', 'kernels.wasm');
const SOURCES = packagePath('src', 'kernels');

/** Node 20 inlines nothing within WebAssembly, so every small function is inlined here. */
const INLINED_SIZE = 160;

/** The kernels' module `offsets`: each tensor's, under its name. */
function offsetsModule(): string {
  if (2 * BLOCK_BYTES > WEIGHTS_BYTES) throw new Error("the tensors do not fit in the kernels' memory");
  const offsets = TENSOR_NAMES.map((name) => [name, offsetOf(name)]);
  const constants = [...offsets, ...Object.entries({ BLOCK_BYTES, GROUP_BYTES })];
  return constants.map(([name, value]) => `export const ${name} = ${value};`).join('\n');
}

async function compile(): Promise<Uint8Array> {
  const { default: asc } = await import('assemblyscript/asc');
  let binary: Uint8Array | undefined;
  const flags =
    '--debug --noAssert --runtime stub --enable simd --importMemory --zeroFilledMemory --use abort=';
  const { error, stderr } = await asc.main(
    ['assembly/index.ts', '--baseDir', SOURCES, '-o', 'kernels.wasm', ...flags.split(' ')],
    {
      // The files that both compilers read import each other by TypeScript's `.js` names.
      readFile: (name: string, folder: string): Promise<string | null> | string =>
        name === 'assembly/offsets.ts'
          ? offsetsModule()
          : readFile(join(folder, name.replace('.js.ts', '.ts')), 'utf8').catch(() => null),
      writeFile(_name: string, contents: Uint8Array | string): void {
        if (typeof contents !== 'string') binary = contents;
      },
    },
  );
  if (error || !binary) throw new Error(`the kernels do not compile:\n${stderr}`);
  return binary;
}

async function optimised(binary: Uint8Array): Promise<Uint8Array> {
  const { default: binaryen } = await import('assemblyscript/binaryen');
  const module = binaryen.readBinary(binary);
  const { MutableGlobals, SIMD128, BulkMemory, BulkMemoryOpt, SignExt, NontrappingFPToInt } =
    binaryen.Features;
  module.setFeatures(MutableGlobals | SIMD128 | BulkMemory | BulkMemoryOpt | SignExt | NontrappingFPToInt);
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  // Keeps the functions' names, for profiles.
  binaryen.setDebugInfo(true);
  binaryen.setLowMemoryUnused(true);
  binaryen.setAlwaysInlineMaxSize(INLINED_SIZE);
  module.optimize();
  return module.emitBinary();
}

async function isUpToDate(): Promise<boolean> {
  const built = await stat(OUTPUT).catch(() => undefined);
  const folders = [SOURCES, packagePath('src', 'network')];
  const listed = folders.map(async (folder) =>
    (await readdir(folder, { recursive: true })).map((name) => join(folder, name)),
  );
  const inputs = [...(await Promise.all(listed)).flat(), packagePath('scripts', 'kernels.ts')];
  const files = await Promise.all(inputs.map((path) => stat(path)));
  return built !== undefined && files.every((file) => file.mtimeMs < built.mtimeMs);
}

/** Compiling takes some seconds, so it is skipped when nothing has changed. */
export async function buildKernels(): Promise<void> {
  if (await isUpToDate()) return;
  await mkdir(packagePath('dist'), { recursive: true });
  await writeFile(OUTPUT, await optimised(await compile()));
}
