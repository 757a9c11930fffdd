/** An open game as plain data for the store, and back. */

import { linkOf } from '../../formats/link.js';
import { restoreGame } from '../../play/saved-game.js';
import { gameFromJson, positionToJson } from '../../record/position-json.js';
import type { GameRecord, Route } from '../../record/record.js';
import { GameTree } from '../../record/tree.js';
import type { Review } from '../../review/model.js';
import type { Tab } from '../state/app-state.js';
import { isBlank, type KeptProof, linkedNode, type OpenGame, type Version } from '../state/open-game.js';
import { describeGame } from './description.js';
import type { StoredGame } from './game-row.js';

/** A game, and the tab that it was left in. */
export interface Shown {
  readonly game: OpenGame;
  readonly tab: Tab;
}

interface PlainVersion<Record = GameRecord, KeptReview = Review> {
  readonly edit: string;
  readonly record: Record;
  readonly route: Route;
  /** Where the variation that is followed ends. */
  readonly lineEnd: Route;
  readonly live?: unknown;
  readonly reviews?: readonly KeptReview[];
}

type StoredVersion = PlainVersion<number, number>;

interface StoredReview extends Omit<Review, 'game'> {
  readonly position: object;
}

/** Each version names its record and its reviews by an index. */
export interface StoredState extends Pick<OpenGame, 'name' | 'file' | 'linkedMoves' | 'replaced'> {
  readonly tab: Tab;
  readonly present: StoredVersion;
  readonly past: readonly StoredVersion[];
  readonly future: readonly StoredVersion[];
  readonly reviews?: readonly StoredReview[];
  readonly proof?: Omit<KeptProof, 'text'>;
}

/** The undo history is saved again and again, and a version from the store is replayed only when it is used. */
const PLAIN = new WeakMap<Version, PlainVersion>();

let lastTouch = 0;

/** Later than the last, because one action can save two games within a tick of the clock. */
function nextTouch(): number {
  lastTouch = Math.max(Date.now(), lastTouch + 1);
  return lastTouch;
}

export function toStored({ game, tab }: Shown): StoredGame<StoredState> {
  const { id, tree, name, file, linkedMoves, replaced, proof } = game;
  const records: GameRecord[] = [];
  const reviews: Review[] = [];
  const indexOf = (review: Review): number =>
    reviews.includes(review) ? reviews.indexOf(review) : reviews.push(review) - 1;
  const stored = (version: Version): StoredVersion => {
    const plain = PLAIN.get(version) ?? plainOf(version);
    PLAIN.set(version, plain);
    return { ...plain, record: records.push(plain.record) - 1, reviews: plain.reviews?.map(indexOf) };
  };
  const state = {
    ...{ tab, name, file, linkedMoves, replaced },
    present: stored({ edit: '', tree, live: game.live, reviews: game.reviews }),
    past: game.past.map(stored),
    future: game.future.map(stored),
    reviews: reviews.map(({ game, ...rest }) => ({ ...rest, position: positionToJson(game.position) })),
    proof: proof && { link: proof.link, verdict: proof.verdict },
  };
  const linked = linkedNode(game);
  const links = { link: linkOf(tree.here.game), firstLink: linked && linkOf(linked.game) };
  const heading = { id, ...describeGame(game), ...links, touchedAt: nextTouch(), isBlank: isBlank(game) };
  return { ...heading, records, proof: proof?.text, state };
}

export function fromStored({ id, records, proof: text, state }: StoredGame<StoredState>): Shown {
  const { tab, name, file, linkedMoves, replaced } = state;
  const all = (state.reviews ?? []).map(({ position, ...rest }) => ({
    ...rest,
    game: gameFromJson(position),
  }));
  const revived = (stored: StoredVersion): Version =>
    versionOf({
      ...stored,
      record: records[stored.record],
      reviews: stored.reviews?.map((index) => all[index]),
    });
  const { tree, live, reviews } = revived(state.present);
  const [past, future] = [state.past.map(revived), state.future.map(revived)];
  const proof = state.proof && text ? { ...state.proof, text } : undefined;
  return {
    tab,
    game: { id, changes: 0, tree, live, reviews, proof, past, future, name, file, linkedMoves, replaced },
  };
}

function plainOf({ edit, tree, live, reviews }: Version): PlainVersion {
  const lineEnd = (tree.line.at(-1) ?? tree.here).route;
  return {
    edit,
    record: tree.record,
    route: tree.here.route,
    lineEnd,
    live: live?.toJSON(),
    reviews,
  };
}

function versionOf(plain: PlainVersion): Version {
  const version: Version = {
    edit: plain.edit,
    reviews: plain.reviews ?? [],
    get tree() {
      return GameTree.open(plain.record).goTo(plain.lineEnd).goTo(plain.route);
    },
    get live() {
      return plain.live ? restoreGame(plain.live) : undefined;
    },
  };
  PLAIN.set(version, plain);
  return version;
}
