import type { WritableFormat } from '../../formats/table.js';
import { freshSeed } from '../../game/random.js';
import type { Move } from '../../game/types.js';
import { withLiveGame } from '../../play/game-tree.js';
import type { LiveGame } from '../../play/live-game.js';
import { GameTree } from '../../record/tree.js';
import type { TreeNode } from '../../record/tree-node.js';
import type { Review } from '../../review/model.js';

const MOST_UNDOS = 200;

/** A game as it was before an edit, or after one that was undone. */
export interface Version {
  /** The edit, in the words that follow "Undo". */
  readonly edit: string;
  readonly tree: GameTree;
  readonly live?: LiveGame;
  readonly reviews: readonly Review[];
}

/** A proof that was found or opened, which Solve shows in place of the game. */
export interface KeptProof {
  /** The address of the position that was asked about. */
  readonly link: string;
  readonly verdict: string;
  /** As its file has it. */
  readonly text: string;
}

/** How the game was opened or last saved, and so how Save offers it. */
export interface FileChoice {
  /** The name without its ending. */
  readonly stem: string;
  readonly format?: WritableFormat;
}

/** One of the user's games, with its undo history. It never changes. */
export interface OpenGame {
  readonly id: string;
  /** Counts the changes that are work: not steps through the moves, nor the ticks of a clock. */
  readonly changes: number;
  readonly tree: GameTree;
  /** The game being played, whose moves are the main line. */
  readonly live?: LiveGame;
  /** Never part of the tree, which is the user's alone. */
  readonly reviews: readonly Review[];
  readonly proof?: KeptProof;
  readonly past: readonly Version[];
  readonly future: readonly Version[];
  /** The file that it came from. */
  readonly name?: string;
  readonly file?: FileChoice;
  /** The moves of the link that it came from. */
  readonly linkedMoves?: readonly Move[];
  /** The game that this one took the place of. */
  readonly replaced?: string;
}

export function newId(): string {
  return `${Date.now().toString(36)}-${freshSeed().toString(36)}`;
}

export function openGame(
  tree: GameTree,
  more: Pick<OpenGame, 'live' | 'name' | 'file' | 'linkedMoves'> = {},
): OpenGame {
  return { id: newId(), changes: 0, tree, reviews: [], past: [], future: [], ...more };
}

export function gameToPlay(live: LiveGame): OpenGame {
  return openGame(withLiveGame(GameTree.of(live.game), live), { live });
}

/** With another tree. If its record differs, that is an edit which can be undone. */
export function edited(game: OpenGame, edit: string, tree: GameTree): OpenGame {
  return { ...(tree.record === game.tree.record ? game : beforeEdit(game, edit)), tree };
}

export function withReviews(game: OpenGame, reviews: readonly Review[], tree: GameTree): OpenGame {
  return { ...beforeEdit(game, 'the review'), reviews, tree };
}

/** A change that is kept, and has no undo. */
export function amended(game: OpenGame, parts: Pick<OpenGame, 'proof' | 'file'>): OpenGame {
  return { ...game, ...parts, changes: game.changes + 1 };
}

/** After an action of the game being played. That game has its own undo, which knows the clocks. */
export function played(game: OpenGame, live: LiveGame): OpenGame {
  return { ...game, changes: game.changes + 1, tree: withLiveGame(game.tree, live), live };
}

export function undone(game: OpenGame): OpenGame {
  const version = game.past.at(-1);
  if (!version) return game;
  const future = [...game.future, versionOf(game, version.edit)];
  return { ...restored(game, version), past: game.past.slice(0, -1), future };
}

export function redone(game: OpenGame): OpenGame {
  const version = game.future.at(-1);
  if (!version) return game;
  const past = [...game.past, versionOf(game, version.edit)];
  return { ...restored(game, version), past, future: game.future.slice(0, -1) };
}

/** Nothing would be lost with it. */
export function isBlank({ tree, live, past, future }: OpenGame): boolean {
  const { root, setup } = tree.record;
  const isEmpty = live ? root.children.length + live.standing.roundsPlayed === 0 : isBarePosition(tree);
  return isEmpty && !setup && past.length + future.length === 0;
}

/** The position of the link that the game came from, if it still has it. */
export function linkedNode({ tree, linkedMoves }: OpenGame): TreeNode | undefined {
  return linkedMoves?.reduce((node: TreeNode | undefined, move) => node?.childWith(move), tree.root);
}

/** It has no move, note or name. */
export function isBarePosition({ record: { root, info } }: GameTree): boolean {
  const { children, ...notes } = root;
  return children.length === 0 && Object.values({ ...notes, ...info }).every((value) => !value);
}

function beforeEdit(game: OpenGame, edit: string): OpenGame {
  const past = [...game.past, versionOf(game, edit)].slice(-MOST_UNDOS);
  return { ...game, changes: game.changes + 1, past, future: [] };
}

function versionOf({ tree, live, reviews }: OpenGame, edit: string): Version {
  return { edit, tree, live, reviews };
}

/** To undo an edit never takes back the moves that have been played since. */
function restored(game: OpenGame, version: Version): OpenGame {
  const live = version.live && (game.live ?? version.live);
  const stateOf = (each?: LiveGame): string => JSON.stringify([each?.round.actions, each?.forfeit]);
  const tree =
    live && stateOf(live) !== stateOf(version.live) ? withLiveGame(version.tree, live) : version.tree;
  return { ...game, changes: game.changes + 1, tree, live, reviews: version.reviews };
}
