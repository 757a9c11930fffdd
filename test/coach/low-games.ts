import type { Engine } from '../../src/engine/engine.js';
import { Game } from '../../src/game/game.js';
import { parseRule } from '../../src/game/rules.js';
import { chooseAtLevel } from '../../src/play/levels.js';

export const FAMILIES = [
  'freestyle',
  'renju',
  'pente',
  'connect6',
  'caro',
  'ninuki',
  'standard',
  'keryo-pente',
  'poof-pente',
  'boat-pente',
];

/** A game between two of the three lowest levels. The seed picks them and the rule. */
export async function lowGame(engine: Engine, seed: number, mostMoves = 60): Promise<Game> {
  const pairing = Math.floor(seed / FAMILIES.length);
  const levels = { first: 1 + (pairing % 3), second: 1 + (Math.floor(pairing / 3) % 3) };
  let game = Game.start(parseRule(FAMILIES[seed % FAMILIES.length]));
  engine.clear();
  while (!game.result && game.moveCount < mostMoves)
    game = game.playAll((await chooseAtLevel(engine, game, { level: levels[game.toMove], seed })).best);
  return game;
}
