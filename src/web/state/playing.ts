import { computed, effect, signal, untracked } from '@preact/signals';
import { atStartOfTurn } from '../../coach/warning.js';
import type { Analysis } from '../../engine/types.js';
import { InputError } from '../../game/errors.js';
import type { Game } from '../../game/game.js';
import { formatPoint } from '../../game/notation.js';
import type { Player } from '../../game/players.js';
import type { Action, Round } from '../../game/round.js';
import { startMatch } from '../../game/scoring.js';
import type { Move } from '../../game/types.js';
import { DECIDE, HINT, PREPARE } from '../../library/jobs.js';
import type { Decision } from '../../play/decision.js';
import { nodeOfLiveGame } from '../../play/game-tree.js';
import { LiveGame, type LiveGameSettings } from '../../play/live-game.js';
import { threadsFor } from '../../play/opponent.js';
import { clockRuns } from '../../play/timekeeping.js';
import type { TreeNode } from '../../record/tree-node.js';
import type { ClockStore } from '../storage/clock-store.js';
import type { AppState } from './app-state.js';
import { Coaching } from './coaching.js';
import type { Mode, Suggestion } from './mode.js';
import { Objection } from './notices.js';
import { RunningClock } from './running-clock.js';
import { Studying } from './studying.js';
import type { Ask } from './thinker.js';

const NOT_YOUR_TURN = "it is Tessera's turn";

/** The engine's turn in progress. */
export interface Thinking {
  readonly analysis?: Analysis;
  moveNow(): void;
}

/** The Play tab. A game runs only while it is open: elsewhere the clocks and the opponent wait. */
export class Playing extends Studying {
  readonly thinking = signal<Thinking | undefined>(undefined);
  readonly clock: RunningClock;
  readonly coach = new Coaching(this.state);
  private readonly latestHint = signal<{ round: Round; decision: Decision } | undefined>(undefined);
  /** The rule whose weights have been seen to load. */
  private readonly loadedRule = signal<string | undefined>(undefined);

  /** The round that is waiting for someone to act in this window. A clock's tick does not change it. */
  private readonly runningRound = computed((): Round | undefined => {
    const { live, tab, isElsewhere } = this.state;
    return tab.value === 'play' && !isElsewhere.value && live?.toAct !== null ? live?.round : undefined;
  });

  constructor(state: AppState, clocks: ClockStore) {
    super(state);
    this.clock = new RunningClock(state, clocks, () => {
      const isAtBoard = this.runningRound.value !== undefined && !this.coach.held.value;
      const isEngineReady = !this.isLoading && state.thinker.failure.value === undefined;
      return state.live !== undefined && clockRuns(state.live, { isAtBoard, isEngineReady });
    });
    effect(() => {
      const live = this.runningRound.value && untracked(() => state.live);
      return live?.isEnginesTurn ? untracked(() => this.letEngineAct(live)) : undefined;
    });
  }

  /** Where the game has got to. */
  get head(): TreeNode | undefined {
    const { live, tree } = this.state;
    return live && nodeOfLiveGame(tree, live);
  }

  /** The board shows an earlier position of the game, or a variation. */
  get isLookingBack(): boolean {
    return this.state.live !== undefined && this.state.tree.here !== this.head;
  }

  get isLoading(): boolean {
    const { live } = this.state;
    return live?.isEnginesTurn === true && this.loadedRule.value !== live.game.rule.name;
  }

  get hint(): Decision | undefined {
    const latest = this.latestHint.value;
    return latest?.round === this.runningRound.value ? latest?.decision : undefined;
  }

  override get ghost(): Mode['ghost'] {
    const { live } = this.state;
    if (!live) return super.ghost;
    const takesStone = ['place', 'offer', 'keep', 'move'].includes(live.task.kind);
    return takesStone && !live.isEnginesTurn && !this.isLookingBack && !this.coach.held.value
      ? super.ghost
      : null;
  }

  /** A turn that the coach holds, and its refutation. */
  get preview(): Move[] {
    const held = this.isLookingBack ? undefined : this.coach.held.value;
    return held ? [...held.moves, ...(held.warning?.explanation.refutation ?? [])] : [];
  }

  get marked(): Mode['marked'] {
    return this.isLookingBack ? [] : this.coach.held.value?.warning?.explanation.stones;
  }

  get candidates(): Suggestion[] {
    const { live } = this.state;
    if (!live || this.isLookingBack) return [];
    const offers = live.round.steps.length > 0 ? live.round.offers : [];
    const hinted = (this.hint?.actions ?? []).filter((action) => typeof action === 'object');
    return [
      ...hinted.map((point): Suggestion => ({ point, text: '★', look: 'best' })),
      ...offers.map((point): Suggestion => ({ point, text: '5', look: 'offer' })),
    ];
  }

  /** On an empty board, or from the position shown. There a match for points keeps its totals. */
  start(board: Game | 'from here', opener: Player, settings: LiveGameSettings): void {
    const { game, live } = this.state;
    const standing = board === 'from here' && live ? { ...live.standing, opener } : startMatch(opener);
    this.state.startPlaying(LiveGame.start(board === 'from here' ? game : board, { ...settings, standing }));
  }

  /** If one move is refused, none is played. */
  override take(moves: readonly Move[], mayLose = false): void {
    const { coords, live: before } = this.state;
    if (!before) {
      super.take(moves);
      return;
    }
    if (this.isLookingBack) throw new InputError('go back to the game to move, or try moves under Analyse');
    if (this.coach.held.value) throw new InputError('the coach is holding your last move');
    const next = (live: LiveGame, move: Move, index: number): LiveGame => {
      if (live.isEnginesTurn) throw new InputError(NOT_YOUR_TURN);
      if (move === 'pass') return live.act(move, coords);
      const after = live.touch(move, coords);
      const ban = !mayLose && live.game.ban(move);
      if (!ban) return after;
      const offer = { label: 'Play it', accept: () => this.take(moves.slice(0, index + 1), true) };
      throw new Objection(
        `${formatPoint(move, live.game.size, coords)} makes a forbidden ${ban}, which loses`,
        offer,
      );
    };
    const play = (): void => this.change((live) => moves.reduce(next, live));
    if (mayLose) play();
    else this.coach.check(before, moves.reduce(next, before), play);
  }

  /** The whole of the turn that the coach holds. */
  takeBack(): void {
    this.change(atStartOfTurn);
  }

  /** A choice of colour, or a count. */
  act(action: Action): void {
    this.change((live) => live.act(action));
  }

  undo(): void {
    if (this.coach.held.value) this.takeBack();
    else this.change((live) => live.undo());
  }

  resign(): void {
    this.change((live) => live.resign());
  }

  nextRound(): void {
    const { live } = this.state;
    if (live) this.state.startPlaying(live.nextRound());
  }

  askForHint(): void {
    const { live, thinker, isElsewhere, preferences } = this.state;
    if (!live) return;
    isElsewhere.value = false;
    thinker.start(
      async (ask, signal) => {
        const decision = await ask(HINT, live, {});
        if (!signal.aborted) this.latestHint.value = { round: live.round, decision };
      },
      threadsFor(live, preferences.value.threads),
    );
  }

  private change(action: (live: LiveGame) => LiveGame): void {
    this.coach.release();
    this.state.isElsewhere.value = false;
    this.clock.charge();
    const { live } = this.state;
    if (live) this.state.advance(action(live));
  }

  private letEngineAct(live: LiveGame): () => void {
    const { thinker, notices, preferences } = this.state;
    return thinker.start(
      async (ask, signal) => {
        await this.load(ask, live.game, signal);
        const decision = signal.aborted ? undefined : await this.think(ask, live, signal);
        this.clock.charge();
        if (!decision || signal.aborted) return;
        if (notices.current.value?.text === NOT_YOUR_TURN) notices.dismiss();
        this.change((now) => (now.toAct === null ? now : now.actAll(decision.actions)));
      },
      threadsFor(live, preferences.value.threads),
    );
  }

  /** The engine's clock starts only after this. */
  private async load(ask: Ask, game: Game, signal: AbortSignal): Promise<void> {
    if (this.loadedRule.value === game.rule.name) return;
    await ask(PREPARE, game, {});
    if (!signal.aborted) this.loadedRule.value = game.rule.name;
  }

  private async think(ask: Ask, live: LiveGame, signal: AbortSignal): Promise<Decision> {
    const hurry = new AbortController();
    const moveNow = (): void => hurry.abort();
    const show = (analysis?: Analysis): void => {
      if (!signal.aborted) this.thinking.value = { analysis, moveNow };
    };
    show();
    try {
      return await ask(DECIDE, live, {
        signal: AbortSignal.any([signal, hurry.signal]),
        onProgress: show,
      });
    } finally {
      if (this.thinking.value?.moveNow === moveNow) this.thinking.value = undefined;
    }
  }
}
