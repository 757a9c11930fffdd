import { computed, effect, signal, untracked } from '@preact/signals';
import { isScored } from '../../engine/analysis.js';
import type { Analysis } from '../../engine/types.js';
import type { Game } from '../../game/game.js';
import type { Move } from '../../game/types.js';
import { ANALYSE } from '../../library/jobs.js';
import { FIRST_LOOK, legalPart, studyLive } from '../../play/live-study.js';
import type { PointsAnalysis } from '../../play/points.js';
import { winRate } from '../../search/score.js';
import type { Line } from '../../search/types.js';
import type { AppState } from './app-state.js';
import type { Suggestion } from './mode.js';
import type { Reviewing } from './reviewing.js';
import { Studying } from './studying.js';
import type { Ask } from './thinker.js';

/** How far the graph is filled in, each way from the move shown. */
const SKETCH_REACH = 100;

/** The engine follows the position shown, under Analyse and Explore. */
export class Analysing extends Studying {
  /** Which of the lines the user is pointing at. */
  readonly pointedLine = signal<number | undefined>(undefined);
  readonly latest = signal<{ game: Game; analysis: PointsAnalysis } | undefined>(undefined);

  constructor(
    state: AppState,
    private readonly review: Reviewing,
  ) {
    super(state);
    const lines = computed(() => state.preferences.value.lines);
    const threads = computed(() => state.preferences.value.threads);
    const tab = computed(() => (state.preferences.value.analysis ? state.tab.value : undefined));
    effect(() => {
      if (tab.value !== 'analyse' && tab.value !== 'explore') return undefined;
      const [game, lineCount, threadCount] = [state.game, lines.value, threads.value];
      return untracked(() => this.analyse(game, lineCount, threadCount));
    });
  }

  get analysis(): PointsAnalysis | undefined {
    const latest = this.latest.value;
    return latest?.game === this.state.game ? latest.analysis : undefined;
  }

  get candidates(): Suggestion[] {
    if (this.preview.length > 0) return [];
    return (this.analysis?.lines ?? []).flatMap((line, rank) =>
      line.moves
        .slice(0, this.state.game.stonesLeft)
        .map(
          (point): Suggestion => ({ point, text: shortWorth(line), look: rank === 0 ? 'best' : undefined }),
        ),
    );
  }

  get preview(): Move[] {
    return legalPart(this.state.game, this.analysis?.lines[this.pointedLine.value ?? -1]?.moves ?? []);
  }

  private analyse(game: Game, lines: number, threads: number): () => void {
    const { standing } = this.state;
    const onAnalysis = (analysis: PointsAnalysis): void => {
      this.latest.value = { game, analysis };
      this.noteWinRate(game, analysis);
    };
    return this.state.thinker.start(
      (ask, signal) =>
        studyLive(game, {
          signal,
          analyse: (limits) => ask(ANALYSE, game, { ...limits, lines, standing }),
          onAnalysis,
          meanwhile: () => this.sketchGraph(ask, signal),
        }),
      threads,
    );
  }

  /** A short search for each position near the one shown that has had none. */
  private async sketchGraph(ask: Ask, signal: AbortSignal): Promise<void> {
    const { line, here } = this.tree;
    const near = line.slice(Math.max(0, here.depth - SKETCH_REACH), here.depth + SKETCH_REACH);
    for (const node of near.reverse()) {
      const { game } = node;
      if (signal.aborted) return;
      if (game.result || this.review.gradeOf(node) || this.state.winRateOf(game).value !== undefined)
        continue;
      const analysis = await ask(ANALYSE, game, FIRST_LOOK);
      if (!signal.aborted && isScored(analysis)) this.noteWinRate(game, analysis);
    }
  }

  private noteWinRate(game: Game, { winRate }: Analysis): void {
    this.state.winRateOf(game).value = game.toMove === 'first' ? winRate : 1 - winRate;
  }
}

/** As it fits on a stone: `54`, `W7`. */
export function shortWorth({ score, mate }: Pick<Line, 'score' | 'mate'>): string {
  if (mate === null) return String(Math.round(100 * winRate(score)));
  return `${mate > 0 ? 'W' : 'L'}${Math.abs(mate)}`;
}
