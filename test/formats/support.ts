import { readFileSync } from 'node:fs';
import { readCollection, readRecord } from '../../src/formats/read.js';
import { Game } from '../../src/game/game.js';
import { formatMove, formatMoves } from '../../src/game/notation.js';
import { randomBelow } from '../../src/game/random.js';
import { withoutBadLines } from '../../src/record/bad-lines.js';
import { mainMoves } from '../../src/record/record.js';
import { replayRecord } from '../../src/record/replay.js';
import { sharedPath } from '../support/shared.js';

export const utf8 = (text) => new TextEncoder().encode(text);

/** Each character stands for one byte. */
export const latin1 = (text) => Buffer.from(text, 'latin1');

export const sample = (file) => readFileSync(sharedPath(`samples/${file}`));

export const movesOf = (record) => formatMoves(mainMoves(record), record.size);

export const movesIn = (content, options = {}) => movesOf(readRecord(content, options));

export const gamesIn = (content, options = {}) =>
  readCollection(content, options).games.map((read) => movesOf(read()));

/** Reads a file as far as a command would: through the referee, variations included. */
export function gameIn(content, options = {}) {
  const record = readRecord(content, options);
  const { game } = replayRecord(record, { keepAfterEnd: true });
  withoutBadLines(record);
  return game;
}

/** A record's tree on one line, such as `h8 {note} (i9 j10) (g7)`. */
export function treeOf(record, node = record.root) {
  const children = node.children.map((child) => treeOf(record, child));
  const labels = (node.labels ?? []).map(({ point, text }) => `<${formatMove(point, record.size)}:${text}>`);
  return [
    node.move && formatMove(node.move, record.size),
    node.comment && `{${node.comment}}`,
    ...labels,
    ...(children.length > 1 ? children.map((line) => `(${line})`) : children),
  ]
    .filter(Boolean)
    .join(' ');
}

/** Stones crowd round the centre, so that rows and captures happen. */
export function randomGame(random, rule, size, length) {
  const near = (side) => (side >> 1) + randomBelow(random, 9) - 4;
  let game = Game.start(rule, size);
  for (let tries = 0; game.moveCount < length && !game.result && tries < 2000; tries++) {
    const point = { x: near(size.width), y: near(size.height) };
    if (!game.whyIllegal(point)) game = game.play(point);
  }
  return game;
}
