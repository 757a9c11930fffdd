import type { Game } from '../../game/game.js';
import { type SceneOptions, sceneOf } from '../../render/scene.js';
import { textBoard } from '../../render/text-board.js';
import { woodenPaint } from '../../render/wooden-paint.js';
import { colours } from './output.js';

/** The board for a terminal. Without colour it is a plain diagram, which every command reads back. */
export function renderBoard(game: Game, options: SceneOptions = {}): string {
  const scene = sceneOf(game, options);
  return textBoard(scene, colours.isColorSupported ? woodenPaint(scene) : undefined).join('\n');
}
