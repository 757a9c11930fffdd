import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/hosts/paths.js';
import { temporaryFolder } from '../support/cli.js';

test.skipIf(process.platform === 'win32')(
  'a file that finds room for only a part keeps its old content',
  () => {
    const cwd = temporaryFolder();
    writeFileSync(join(cwd, 'board.svg'), 'old');
    const show = [process.execPath, packagePath('dist', 'tessera.js'), 'show', 'h8', '--out', 'board.svg'];
    const { stderr } = spawnSync('sh', ['-c', 'ulimit -f 1; exec "$@"', 'sh', ...show, '--force'], {
      cwd,
      encoding: 'utf8',
    });

    expect(stderr).toContain('cannot write board.svg');
    expect(readdirSync(cwd)).toEqual(['board.svg']);
    expect(readFileSync(join(cwd, 'board.svg'), 'utf8')).toBe('old');
  },
);
