import { EngineProcess } from '../src/arena/players/process.js';
import { packagePath } from '../src/hosts/paths.js';

export const OWN_BRAIN = [process.execPath, packagePath('dist', 'pbrain-tessera.cjs')];

const PATIENCE_MS = 60_000;

// These would change what Node loads at its launch.
for (const name of Object.keys(process.env)) if (name.startsWith('NODE_')) delete process.env[name];

export function launch(argv: readonly string[]): Promise<EngineProcess> {
  return EngineProcess.start({
    argv,
    environment: {},
    protocol: 'gomocup',
    startupMs: PATIENCE_MS,
    info: {},
  });
}

export function askTurn(brain: EngineProcess, lines: readonly string[]): Promise<string> {
  const read = (line: string): string | undefined => {
    if (/^(ERROR|UNKNOWN)/.test(line)) throw new Error(line);
    return /^\d/.test(line) ? line : undefined;
  };
  return brain.ask({ lines, read }, PATIENCE_MS);
}
