import { describe, expect, test } from 'vitest';
import { packagePath } from '../../src/hosts/paths.js';
import { temporaryFolder } from '../support/cli.js';
import released from './1.0.0/interface.json' with { type: 'json' };
import { flagsOf, jsonFieldsOf, libraryOf } from './interface.js';

function lost(before: Record<string, string[]>, now: Record<string, string[]>) {
  return Object.entries(before).flatMap(([part, names]) =>
    names.filter((name) => !now[part].includes(name)).map((name) => `${part}: ${name}`),
  );
}

describe('a program written against 1.0.0 still finds', () => {
  test('every command and flag', async () => {
    const flags = {};
    for (const command of Object.keys(released.flags)) flags[command] = await flagsOf(packagePath(), command);
    expect(lost(released.flags, flags)).toEqual([]);
  });

  test('every JSON field', async () => {
    expect(lost(released.json, await jsonFieldsOf(packagePath(), temporaryFolder()))).toEqual([]);
  }, 180_000);

  test("the library's exports, methods and results", async () => {
    expect(lost(released.library, await libraryOf(packagePath()))).toEqual([]);
  });
});
