/** A database as an engine sees it. */

import type { Analysis, Preparation, TurnOptions } from '../engine/types.js';
import type { Point } from '../game/types.js';
import type { Database } from './database.js';
import { meetsLimits } from './facts.js';
import { keepAnalysis } from './keep.js';
import { PositionKey } from './key.js';
import { keptFifths, keptFourths } from './opening-tables.js';
import { OWN_SHELF, readEntry } from './positions.js';
import { Recall } from './recall.js';
import { plainLine } from './value.js';

export function preparationIn(database: Database): Preparation {
  return {
    recall: (game, options) => new Recall(database, game, options),
    keep: (game, found, asked) => keepAnalysis(database, game, withEffort(found, asked), asked),
    fourths: (game) =>
      database
        .read((sql) => keptFourths(sql, game))
        .flatMap(({ move, worth }) => (worth === undefined ? [] : move)),
    fifths: (game, count, limits) =>
      database.read((sql) => {
        const lines = keptFifths(sql, game, count, (fact) => meetsLimits(fact, limits));
        const isChecked = (stone: Point): boolean =>
          !!readEntry(sql, PositionKey.of(game.play(stone)), OWN_SHELF)?.facts.some(({ effort }) => effort);
        if (lines.length < count) return undefined;
        return lines.map((line) => ({ ...plainLine(line), isChecked: isChecked(line.moves[0]) }));
      }),
  };
}

/** A search that ends by itself, short of its only limit, would find no more with all of it. */
function withEffort(found: Analysis, { nodes, timeMs, depth, budget, signal }: TurnOptions): Analysis {
  const limits = [nodes, timeMs, depth].filter((limit) => limit !== undefined);
  if (limits.length !== 1 || limits[0] === Infinity || budget || signal?.aborted) return found;
  return { ...found, nodes: Math.max(found.nodes, nodes ?? 0), timeMs: Math.max(found.timeMs, timeMs ?? 0) };
}
