import { batch, computed, type Signal, signal } from '@preact/signals';
import { Game } from '../../game/game.js';
import type { Coords } from '../../game/notation.js';
import { FREESTYLE } from '../../game/rules.js';
import type { BySide } from '../../game/types.js';
import type { Host } from '../../library/job-runner.js';
import { nodeOfLiveGame, withLiveGame } from '../../play/game-tree.js';
import { LiveGame } from '../../play/live-game.js';
import type { GameTree } from '../../record/tree.js';
import type { Review } from '../../review/model.js';
import { Notices } from './notices.js';
import { edited, gameToPlay, isBlank, type OpenGame, played, redone, undone } from './open-game.js';
import { DEFAULT_PREFERENCES, type Preferences } from './preferences.js';
import { Thinker } from './thinker.js';

export const TABS = ['play', 'analyse', 'explore', 'solve', 'review', 'retry', 'edit'] as const;

export type Tab = (typeof TABS)[number];

/** What every tab shares: the open game, the engine, the preferences and the messages. */
export class AppState {
  readonly tab = signal<Tab>('play');
  readonly preferences = signal(DEFAULT_PREFERENCES);
  readonly notices = new Notices();
  readonly thinker: Thinker;
  readonly current = signal(gameToPlay(LiveGame.start(Game.start(FREESTYLE))));
  readonly gameId = computed(() => this.current.value.id);
  /** Another window has taken the game on, so the clocks and the opponent wait in this one. */
  readonly isElsewhere = signal(false);

  // A clock's tick changes `current`, and these spare the readers that it does not concern.
  private readonly currentTree = computed(() => this.current.value.tree);
  private readonly currentLive = computed(() => this.current.value.live);
  private readonly currentReviews = computed(() => this.current.value.reviews);
  private readonly currentPosition = computed(() => this.currentTree.value.here.game);
  private readonly winRates = new WeakMap<Game, Signal<number | undefined>>();

  constructor(engines: Host) {
    this.thinker = new Thinker(engines);
    this.currentPosition.subscribe(() => this.notices.withdrawObjection());
  }

  get tree(): GameTree {
    return this.currentTree.value;
  }

  get live(): LiveGame | undefined {
    return this.currentLive.value;
  }

  get reviews(): readonly Review[] {
    return this.currentReviews.value;
  }

  /** The position shown. */
  get game(): Game {
    return this.currentPosition.value;
  }

  /** The totals before the round shown, in a match for points. */
  get standing(): BySide<number> | undefined {
    return this.game.rule.points ? this.live?.totalsBySide : undefined;
  }

  get coords(): Coords {
    return this.preferences.value.coords;
  }

  /** The first side's chances, once the engine has looked. */
  winRateOf(game: Game): Signal<number | undefined> {
    const rate = this.winRates.get(game) ?? signal(undefined);
    this.winRates.set(game, rate);
    return rate;
  }

  prefer(changes: Partial<Preferences>): void {
    this.preferences.value = { ...this.preferences.value, ...changes };
  }

  openTab(tab: Tab): void {
    if (tab === this.tab.value) return;
    this.thinker.stop();
    batch(() => {
      this.tab.value = tab;
      this.isElsewhere.value = false;
      if (tab === 'play') this.backToLiveGame();
    });
  }

  /** Puts another game on the board. The one that was there stays among the recent games. */
  open(game: OpenGame, tab: Tab): void {
    const last = this.current.value;
    const replaced = isBlank(last) || last.id === game.id ? last.replaced : last.id;
    this.restore({ ...game, replaced: replaced === game.id ? game.replaced : replaced }, tab);
  }

  /** Shows a game just as it was left. */
  restore(game: OpenGame, tab: Tab, { isElsewhere = false } = {}): void {
    this.thinker.stop();
    batch(() => {
      this.current.value = game;
      this.tab.value = tab;
      this.isElsewhere.value = isElsewhere;
    });
  }

  startPlaying(live: LiveGame): void {
    this.open(gameToPlay(live), 'play');
  }

  /** Goes to another place in the tree or, if its record differs, makes an edit of this name. */
  show(tree: GameTree, edit = 'the edit'): void {
    const before = this.current.value;
    const after = edited(before, edit, tree);
    // To study on an empty board is not to have begun the game that was set up on it.
    const leavesGame = before.live && isBlank(before) && !isBlank(after);
    this.current.value = leavesGame
      ? { ...after, live: undefined, tree: tree.withInfo({ players: undefined }) }
      : after;
  }

  advance(live: LiveGame): void {
    this.current.value = played(this.current.value, live);
  }

  /** Only the clocks have moved. */
  tick(live: LiveGame): void {
    this.current.value = { ...this.current.value, live };
  }

  backToLiveGame(): void {
    const { live, tree } = this;
    if (live) this.show(withLiveGame(tree, live), 'the return to the game');
  }

  /** Deleting a move of the game being played ends that game. */
  deleteHere(): void {
    const { tree, live } = this;
    const isPlayed = live && nodeOfLiveGame(tree, live)?.path.includes(tree.here);
    const game = edited(this.current.value, 'the deletion', tree.deleteHere());
    this.current.value = isPlayed ? { ...game, live: undefined } : game;
  }

  undo(): void {
    this.current.value = undone(this.current.value);
  }

  redo(): void {
    this.current.value = redone(this.current.value);
  }
}
