import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import lockfile from '../../package-lock.json' with { type: 'json' };
import { licenceOfNode } from '../../scripts/licences.js';
import { isInRange } from '../../src/cli/common/node-version.js';
import { packagePath } from '../../src/hosts/paths.js';
import { temporaryFolder } from '../support/cli.js';

const WORKING = ['20.19.0', '20.20.2', '22.12.0', '24.0.0', '25.1.0', '26.10.0'];

test('the Nodes that are named are those that can require an ES module, as the brain does', () => {
  const versions = ['18.20.8', '20.12.2', '20.18.3', '21.7.3', '22.9.0', '22.11.0', ...WORKING];
  expect(versions.filter((version) => isInRange(version, manifest.engines.node))).toEqual(WORKING);
  expect(lockfile.packages['']).toMatchObject({ version: manifest.version, engines: manifest.engines });
});

test.each(Object.values(manifest.bin))('%s has one line for another Node', (file) => {
  const older = "data:text/javascript,Object.defineProperty(process.versions,'node',{value:'22.9.0'})";
  expect(
    spawnSync(process.execPath, ['--import', older, packagePath(file)], { encoding: 'utf8' }),
  ).toMatchObject({
    status: 1,
    stdout: '',
    stderr: `error: Tessera needs Node ${manifest.engines.node}, and this is 22.9.0\n`,
  });
});

test("Node's licence is found beside it, and no other is taken for it", () => {
  const folder = temporaryFolder();
  const node = join(folder, 'bin', 'node');
  mkdirSync(join(folder, 'bin'));
  writeFileSync(join(folder, 'bin', 'LICENSE'), readFileSync(packagePath('LICENSE')));
  expect(() => licenceOfNode([node])).toThrow(`put its LICENSE beside ${node}`);
  writeFileSync(join(folder, 'LICENSE'), 'Node.js is licensed for use as follows');
  expect(licenceOfNode([node])).toBe('== Node.js ==\n\nNode.js is licensed for use as follows');
});
