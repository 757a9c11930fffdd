import { effect, signal } from '@preact/signals';
import { InputError } from '../../game/errors.js';
import { Game } from '../../game/game.js';
import { formatPoint } from '../../game/notation.js';
import type { Round } from '../../game/round.js';
import { matchWinner, startMatch } from '../../game/scoring.js';
import type { Move, Point } from '../../game/types.js';
import { engineDecision, hint } from '../../play/opponent.js';
import type { Desk } from './desk.js';
import type { Match } from './match.js';
import type { Candidate, Mode } from './mode.js';
import { Studying } from './studying.js';

const TICK_MS = 100;
const HINT_MS = 1000;

/** The Play tab. A match runs only while it is open: elsewhere the clocks and the opponent wait. */
export class Playing extends Studying {
  private readonly hint = signal<{ round: Round; stones: readonly Point[] } | undefined>(undefined);

  constructor(desk: Desk) {
    super(desk);
    effect(() => this.runClock());
    effect(() => this.letEngineAct());
  }

  /** The board shows an earlier position of the match, or a variation. */
  get isLookingBack(): boolean {
    const { match, study } = this.desk;
    return match !== undefined && study.here !== match.head;
  }

  override get ghost(): Mode['ghost'] {
    const { match } = this.desk;
    if (!match) return super.ghost;
    const mustWait = match.toAct === null || match.isEnginesTurn || match.round.value.task.kind === 'choose';
    return mustWait || this.isLookingBack ? null : super.ghost;
  }

  get candidates(): Candidate[] {
    const hint = this.hint.value;
    if (!hint || hint.round !== this.desk.match?.round.value || this.isLookingBack) return [];
    return hint.stones.map((point) => ({ point, text: '★', isBest: true }));
  }

  override take(move: Move): void {
    const { match, coords, game, notices } = this.desk;
    const ban = move !== 'pass' && game.ban(move);
    if (!match) super.take(move);
    else if (this.isLookingBack)
      throw new InputError('go back to the game to move, or try moves under Analyse');
    else if (match.isEnginesTurn) throw new InputError("it is Tessera's turn");
    else if (!ban || game.result) match.play(move, coords);
    else {
      const round = match.round.value;
      notices.show({
        text: `${formatPoint(move, game.size, coords)} makes a forbidden ${ban}, which loses`,
        isFault: true,
        offer: { label: 'Play it', accept: () => round === match.round.value && match.play(move, coords) },
      });
    }
  }

  askForHint(match: Match): void {
    const { situation, toAct } = match;
    const { round } = situation;
    if (toAct === null) return;
    this.desk.thinker.start(async (engine, signal) => {
      const { actions } = await hint(engine, situation, { timeMs: HINT_MS, signal });
      const best = actions.filter((action) => typeof action === 'object');
      if (!signal.aborted) this.hint.value = { round, stones: best };
    });
  }

  /** The players open in turn. Once a match for points is won, its totals start afresh. */
  nextRound({ settings, standingAfter: after, start: { game } }: Match): void {
    const standing = matchWinner(after.totals) === null ? after : startMatch(after.opener);
    this.desk.startMatch(settings, standing, Game.start(game.rule, game.size));
  }

  private get runningMatch(): Match | undefined {
    const { match, tab } = this.desk;
    return tab.value === 'play' && match?.toAct !== null ? match : undefined;
  }

  private runClock(): (() => void) | undefined {
    const match = this.runningMatch;
    if (!match?.isTimed) return undefined;
    let chargedAt = performance.now();
    const timer = setInterval(() => {
      const elapsed = performance.now() - chargedAt;
      chargedAt += elapsed;
      match.charge(elapsed);
    }, TICK_MS);
    return () => clearInterval(timer);
  }

  private letEngineAct(): (() => void) | undefined {
    const match = this.runningMatch;
    if (!match?.isEnginesTurn) return undefined;
    return this.desk.thinker.start(async (engine, signal) => {
      const { situation } = match;
      const { actions } = await engineDecision(engine, situation, { signal });
      if (!signal.aborted) match.advance(situation.round.actAll(actions));
    });
  }
}
