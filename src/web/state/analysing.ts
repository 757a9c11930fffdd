import { computed, effect, signal, untracked } from '@preact/signals';
import type { Engine } from '../../engine/engine.js';
import type { Analysis } from '../../engine/types.js';
import type { Game } from '../../game/game.js';
import type { Move } from '../../game/types.js';
import type { PointsAnalysis } from '../../play/points.js';
import { study } from '../../play/study.js';
import { winRate } from '../../search/score.js';
import type { Line } from '../../search/types.js';
import type { AppState } from './app-state.js';
import type { Candidate } from './mode.js';
import { Studying } from './studying.js';

/** A forgotten tab should not drain a battery. */
const LONGEST_ANALYSIS_MS = 120_000;
const FIRST_LOOK_MS = 250;
const SKETCH_NODES = 3000;
const SKETCH_REACH = 100;

/** Under `+points` the lines are ranked only as a search ends, so there are several, each longer than the last. */
const SEARCHES_FOR_POINTS_MS = [2000, 15_000, LONGEST_ANALYSIS_MS];

/** The engine follows the position shown, under Analyse and Explore. */
export class Analysing extends Studying {
  /** Which of the lines the user is pointing at. */
  readonly pointedLine = signal<number | undefined>(undefined);
  readonly latest = signal<{ game: Game; analysis: PointsAnalysis } | undefined>(undefined);

  constructor(state: AppState) {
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

  get candidates(): Candidate[] {
    if (this.preview.length > 0) return [];
    return (this.analysis?.lines ?? []).flatMap((line, rank) =>
      line.moves
        .slice(0, this.state.game.stonesLeft)
        .map(
          (point): Candidate => ({ point, text: shortWorth(line), look: rank === 0 ? 'best' : undefined }),
        ),
    );
  }

  get preview(): Move[] {
    return legalPart(this.state.game, this.analysis?.lines[this.pointedLine.value ?? -1]?.moves ?? []);
  }

  /** A first look gives moves at once. Then the graph is filled in, and the long search begins. */
  private analyse(game: Game, lines: number, threads: number): () => void {
    const standing = this.state.live?.totalsBySide;
    const { points } = game.rule;
    return this.state.thinker.start(async (engine, signal) => {
      let shownDepth = 0;
      const show = (analysis: Analysis): void => {
        if (signal.aborted || (analysis.depth < shownDepth && analysis.mate === null && !points)) return;
        shownDepth = analysis.depth;
        this.latest.value = { game, analysis };
        this.noteWinRate(game, analysis);
      };
      const search = async (timeMs: number): Promise<void> => {
        if (game.result || signal.aborted) return;
        show(
          await study(engine, game, {
            lines,
            timeMs,
            standing,
            signal,
            onProgress: points ? undefined : show,
          }),
        );
      };
      await search(FIRST_LOOK_MS);
      await this.sketchGraph(engine, signal);
      for (const timeMs of points ? SEARCHES_FOR_POINTS_MS : [LONGEST_ANALYSIS_MS]) await search(timeMs);
    }, threads);
  }

  /** A short search for each position near the one shown that has had none. */
  private async sketchGraph(engine: Engine, signal: AbortSignal): Promise<void> {
    const { line, here } = this.tree;
    const near = line.slice(Math.max(0, here.depth - SKETCH_REACH), here.depth + SKETCH_REACH);
    for (const { game } of near.reverse()) {
      if (signal.aborted) return;
      if (game.result || this.state.winRateOf(game).value !== undefined) continue;
      const analysis = await engine.analyse(game, { nodes: SKETCH_NODES, signal });
      if (!signal.aborted) this.noteWinRate(game, analysis);
    }
  }

  private noteWinRate(game: Game, { winRate }: Analysis): void {
    this.state.winRateOf(game).value = game.toMove === 'first' ? winRate : 1 - winRate;
  }
}

/** The search knows no opening rule past its first stone, so a line can run into one. */
function legalPart(start: Game, line: readonly Move[]): Move[] {
  let game = start;
  for (const move of line) {
    if (game.whyIllegal(move)) break;
    game = game.play(move);
  }
  return line.slice(0, game.moveCount - start.moveCount);
}

/** As it fits on a stone: `54`, `W7`. */
export function shortWorth({ score, mate }: Pick<Line, 'score' | 'mate'>): string {
  if (mate === null) return String(Math.round(100 * winRate(score)));
  return `${mate > 0 ? 'W' : 'L'}${Math.abs(mate)}`;
}
