/** Which game an address stands for. No address costs a game: at worst it opens another beside it. */

import { gameOfLink, linkOf } from '../../formats/link.js';
import { GameTree } from '../../record/tree.js';
import type { AppState } from '../state/app-state.js';
import { isBlank, linkedNode, openGame } from '../state/open-game.js';
import type { RecentGames } from './recent-games.js';

export interface Address {
  /** The fragment, with its `#`. */
  readonly link: string;
  /** The game that this entry of the browser's history showed. A link or a bookmark names none. */
  readonly id?: string;
}

/** When the page loads. A new window starts from the game that was touched last. */
export async function arrive(state: AppState, recent: RecentGames, address: Address): Promise<void> {
  const restoreOwn = async (): Promise<boolean> => {
    if (address.id && (await recent.restore(address.id))) return true;
    const latest = await recent.latest();
    if (latest) await recent.restore(latest, { isElsewhere: true });
    return false;
  };
  const isRestored = await restoreOwn().catch((error) => state.notices.report(error));
  try {
    if (!isRestored) await followLink(state, recent, address.link);
  } finally {
    // Only now is it known which game this window takes on.
    state.isElsewhere.value = false;
  }
}

/** When the address changes: by Back or Forward, a bookmark, or a link. */
export async function visit(state: AppState, recent: RecentGames, { id, link }: Address): Promise<void> {
  if (id === state.current.value.id) return;
  if (!id || !(await recent.restore(id))) await followLink(state, recent, link);
}

async function followLink(state: AppState, recent: RecentGames, link: string): Promise<void> {
  if (link.length <= 1) return;
  const position = gameOfLink(link);
  const linked = openGame(GameTree.of(position), { linkedMoves: position.moves });
  const open = (): void => state.open(linked, 'analyse');
  const last = state.current.value;
  const { live } = last;
  const isUnfinished = live && !isBlank(last) && (live.toAct !== null || live.needsAnotherRound);

  if (isBlank(linked)) {
    // A bookmark of the site itself holds an empty board.
    if (!isUnfinished) return open();
    const offer = { label: 'Open the empty board', accept: open };
    return state.notices.show({ text: 'Your game goes on.', offer });
  }

  // A position has many spellings, and is stored under one.
  const spelling = linkOf(position);
  const known = await recent.latest(spelling).catch(() => undefined);
  if (known !== last.id) await (known ? recent.open(known).catch(open) : open());
  const node = linkOf(state.game) === spelling ? undefined : linkedNode(state.current.value);
  if (node) state.show(state.tree.goTo(node));
  if (isUnfinished && known !== last.id) {
    const offer = { label: 'Go back to it', accept: () => recent.open(last.id) };
    state.notices.show({ text: 'Your unfinished game is kept.', offer });
  }
}
