import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { DatabaseEngine } from '../../src/database/database-engine.js';
import { explore } from '../../src/database/explorer.js';
import { importFile } from '../../src/database/import.js';
import { keepAnalysis } from '../../src/database/keep.js';
import { WorkerPool } from '../../src/engine/workers/worker-pool.js';
import { formatMove, parsePoints } from '../../src/game/notation.js';
import { nodeAssets } from '../../src/hosts/assets.js';
import { openDatabase, withDatabase } from '../../src/hosts/database.js';
import { temporaryFolder } from '../support/cli.js';
import { inProcessThreads } from '../support/in-process.js';

export const newPath = (name = 'test.tdb') => join(temporaryFolder(), name);
export const newDatabase = (path = newPath()) => openDatabase(path, { create: true });

export const threads = inProcessThreads(nodeAssets);

export function engineOf(database) {
  const engine = new DatabaseEngine(database, threads, { hash: 1 });
  onTestFinished(() => engine.close());
  return engine;
}

/** Counts the jobs that any engine gives its threads. */
export function watchSearches() {
  const searches = vi.spyOn(WorkerPool.prototype, 'run');
  onTestFinished(() => searches.mockRestore());
  return searches;
}

/** The last report of an import. */
export function imported(database, content, options = {}) {
  return [...importFile(database, 'file', Buffer.from(content), { ...options, withDatabase })].at(-1);
}

/** A game on 15x15 as SGF. */
export function sgf(moves: string, head = 'RU[renju]') {
  const nodes = moves.split(' ').map((name, index) => {
    const [point] = name === 'pass' ? [] : parsePoints(name, { width: 15, height: 15 });
    return `;${'BW'[index % 2]}[${point ? String.fromCharCode(97 + point.x, 97 + point.y) : ''}]`;
  });
  return `(;FF[4]GM[4]CA[UTF-8]SZ[15]${head}${nodes.join('')})\n`;
}

/** Keeps a search that never ran. A line is its moves and its score, or its `{ mate }`. */
export function keep(database, game, depth, lines, options = {}) {
  const found = Object.entries(lines).map(([moves, worth]) => ({
    moves: parsePoints(moves, game.size),
    score: worth.mate ? Math.sign(worth.mate) * 30_000 - worth.mate : worth,
    mate: worth.mate ?? null,
  }));
  keepAnalysis(
    database,
    game,
    { lines: found, depth, mate: found[0].mate, nodes: 1e6, timeMs: 1000 },
    options,
  );
}

/** The explorer's answer, with its moves by name. */
export function known(database, game, repertoire = {}) {
  const found = explore(database, game, repertoire);
  const name = (move) => formatMove(move, game.size);
  return {
    ...found,
    line: found.line.map(name).join(' '),
    labels: Object.fromEntries(found.labels.map(({ point, text }) => [name(point), text])),
    moves: Object.fromEntries(found.moves.map((next) => [name(next.move), next])),
  };
}
