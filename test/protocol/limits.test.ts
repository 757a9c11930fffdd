import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../src/hosts/paths.js';
import { GameClock } from '../../src/protocol/clock.js';
import {
  checkRoomForDatabase,
  LARGEST_WEIGHTS_MB,
  LEAST_MEMORY_MB,
  threadShortage,
  threadsAndHash,
} from '../../src/protocol/memory.js';
import { readSettingsFile } from '../../src/protocol/read-settings.js';
import { parseSettings } from '../../src/protocol/settings-file.js';
import { temporaryFolder } from '../support/cli.js';

describe('the clock', () => {
  const limit = (clock, settings, lateMs = 0) => clock.budget(settings, 10, lateMs)?.limitMs;

  test('a turn stays within both limits, less the time already gone', () => {
    const clock = new GameClock();
    expect(limit(clock, { turnMs: 300 })).toBeLessThan(300);
    expect(limit(clock, { turnMs: 300 }, 100)).toBe(limit(clock, { turnMs: 300 }) - 100);
    clock.tell(400);
    expect(limit(clock, { turnMs: 5000, matchMs: 60_000 })).toBeLessThan(400);
  });

  test('a long game on a short clock leaves time for every move, though each costs 2 ms on the way', () => {
    const clock = new GameClock();
    let leftMs = 3000;
    for (let stones = 0; stones < 300; stones += 2) {
      clock.tell(leftMs);
      leftMs -= clock.budget({ matchMs: 3000 }, stones, 0).targetMs + 2;
    }
    expect(leftMs).toBeGreaterThan(50);
  });

  test('no time, or less than none, means at once', () => {
    const clock = new GameClock();
    expect(limit(clock, { turnMs: 0 })).toBe(0);
    clock.tell(-20);
    expect(limit(clock, { turnMs: 5000, matchMs: 60_000 })).toBe(0);
  });

  test('with no limit of any kind a turn still ends, but a node limit stands alone', () => {
    const clock = new GameClock();
    clock.tell(2147483647);
    expect(limit(clock, { matchMs: 0 })).toBeGreaterThan(4000);
    expect(limit(clock, { matchMs: 0, nodes: 1000 })).toBeUndefined();
  });

  test('it counts its own time where the manager does not, and starts each game afresh', () => {
    const clock = new GameClock();
    const whole = limit(clock, { matchMs: 5000 });
    clock.spend(4700);
    expect(limit(clock, { matchMs: 5000 })).toBeLessThan(300);
    clock.restart();
    expect(limit(clock, { matchMs: 5000 })).toBe(whole);
    clock.tell(300);
    clock.restart();
    expect(limit(clock, { matchMs: 5000 })).toBeLessThan(300);
  });
});

describe('memory', () => {
  test('max_memory cuts down the threads and the table that were asked for', () => {
    expect(threadsAndHash({ threads: 8, hash: 512 })).toEqual({ threads: 8, hash: 512 });
    const { threads, hash } = threadsAndHash({ threads: 8, hash: 512, memory: 128 });
    // Two threads can peak at over 130 MB.
    expect(threads).toBe(1);
    expect(hash).toBeLessThanOrEqual(32);
  });

  test('the shipped weights are no larger than the budget assumes', () => {
    const sizes = readdirSync(packagePath('weights')).map(
      (name) => statSync(packagePath('weights', name)).size,
    );
    expect(Math.max(...sizes) / 2 ** 20).toBeLessThanOrEqual(LARGEST_WEIGHTS_MB);
  });

  test('a second thread runs as soon as it has the memory that the note asks for', () => {
    const note = threadShortage({ threads: 2, memory: LEAST_MEMORY_MB });
    const memory = Number(/room for 1 of 2 threads; all need (\d+) MB/.exec(note)[1]);
    expect(threadsAndHash({ threads: 2, memory }).threads).toBe(2);
    expect(threadsAndHash({ threads: 2, memory: memory - 1 }).threads).toBe(1);
    expect(threadShortage({ threads: 2, memory })).toBeUndefined();
  });

  test('a database takes its share', () => {
    expect(() => checkRoomForDatabase({ memory: 128 })).toThrow('a database needs a max_memory of at least');
    expect(threadsAndHash({ hash: 512, memory: 350, hasLoadedDatabase: true }).hash).toBeLessThan(200);
  });

  test('only long turns get a larger table', () => {
    expect(threadsAndHash({ memory: 350, turnMs: 5000 }).hash).toBe(32);
    expect(threadsAndHash({ memory: 350, turnMs: 300_000, matchMs: 5000 }).hash).toBe(32);
    expect(threadsAndHash({ memory: 350, turnMs: 300_000, matchMs: 1_000_000 }).hash).toBeGreaterThan(128);
  });
});

describe('the settings file', () => {
  test('takes any letter case, and numbers in quotes', () => {
    const text = '{"Rule": "RENJU", "threads": "2", "hash": 64, "book": false, "messages": 1, "version": 1}';
    expect(parseSettings(text).settings).toMatchObject({
      rule: { name: 'renju' },
      threads: 2,
      hash: 64,
      book: false,
      messages: true,
    });
  });

  test('names its weights from its own folder, in their own letter case', async () => {
    const folder = temporaryFolder();
    const read = (text: string) => {
      writeFileSync(join(folder, 'tessera.json'), text);
      return readSettingsFile(join(folder, 'Mine.tnn'));
    };
    writeFileSync(join(folder, 'Mine.tnn'), '');
    expect((await read('{"weights": "Mine.tnn", "level": 2, "pondering": "True"}')).settings).toEqual({
      weights: join(folder, 'Mine.tnn'),
      level: 2,
      pondering: true,
    });
    expect((await read('{"weights": "yours.tnn"}')).fault).toContain('weights: there is no file');
  });

  test('takes comments and a last comma, and names the keys that it ignores', () => {
    expect(parseSettings('// mine\n{"site": "a//b", /* more */ "hash": 8, # MB\n}\n')).toEqual({
      settings: { hash: 8 },
      notes: [expect.stringContaining('"site" is ignored')],
    });
  });

  test('refuses deep nesting', () => {
    expect(() => parseSettings('['.repeat(100_000))).toThrow('more than 1000 brackets');
  });

  test.each([
    ['{"threads": 0}', 'threads: "0" is not a whole number'],
    ['{"level": 7}', 'level: there is no level 7'],
    ['{"book": "maybe"}', 'book: "maybe" is neither'],
    ['{"rule": ["renju"]}', 'rule: expected a single value'],
    ['{"version": 2}', 'version: a file of version 2 needs a newer Tessera'],
    ['[]', 'expected an object'],
    ['{"rule": ', 'not valid JSON'],
  ])('%s is refused by its cause', (text, cause) => {
    expect(() => parseSettings(text)).toThrow(cause);
  });
});
