import { computed, effect, signal } from '@preact/signals';
import type { Analysis } from '../../engine/types.js';
import type { Game } from '../../game/game.js';
import type { Move } from '../../game/types.js';
import { winRate } from '../../search/score.js';
import type { Line } from '../../search/types.js';
import type { Desk } from './desk.js';
import type { Candidate } from './mode.js';
import type { Step } from './step.js';
import { Studying } from './studying.js';

/** A forgotten tab should not drain a battery. */
const LONGEST_ANALYSIS_MS = 120_000;

/** The Analyse tab: the engine follows the position shown. */
export class Analysing extends Studying {
  readonly isOn = signal(true);
  /** Which of the lines the user is pointing at. */
  readonly pointedLine = signal<number | undefined>(undefined);
  private readonly latest = signal<{ step: Step; analysis: Analysis } | undefined>(undefined);

  constructor(desk: Desk) {
    super(desk);
    const lines = computed(() => desk.preferences.value.lines);
    const subject = computed(() =>
      desk.tab.value === 'analyse' && this.isOn.value ? desk.study.here : null,
    );
    effect(() => (subject.value ? this.analyse(subject.value, lines.value) : undefined));
  }

  get analysis(): Analysis | undefined {
    const latest = this.latest.value;
    return latest?.step === this.study.here ? latest.analysis : undefined;
  }

  get candidates(): Candidate[] {
    if (this.preview.length > 0) return [];
    const { stonesLeft } = this.desk.game;
    return (this.analysis?.lines ?? []).flatMap((line, rank) =>
      line.moves.slice(0, stonesLeft).map((point) => ({ point, text: shortWorth(line), isBest: rank === 0 })),
    );
  }

  get preview(): Move[] {
    return legalPart(this.desk.game, this.analysis?.lines[this.pointedLine.value ?? -1]?.moves ?? []);
  }

  private analyse(step: Step, lines: number): (() => void) | undefined {
    const { game } = step;
    if (game.result) return undefined;
    return this.desk.thinker.start(async (engine, signal) => {
      const onProgress = (analysis: Analysis): void => {
        if (signal.aborted) return;
        this.latest.value = { step, analysis };
        if (analysis.depth === 0 && analysis.mate === null) return;
        step.winRate.value = game.toMove === 'first' ? analysis.winRate : 1 - analysis.winRate;
      };
      onProgress(await engine.analyse(game, { lines, timeMs: LONGEST_ANALYSIS_MS, signal, onProgress }));
    });
  }
}

/** The search knows no opening rule past its first stone, so a line can run into one. */
export function legalPart(start: Game, line: readonly Move[]): Move[] {
  let game = start;
  for (const move of line) {
    if (game.whyIllegal(move)) break;
    game = game.play(move);
  }
  return line.slice(0, game.moveCount - start.moveCount);
}

function shortWorth({ score, mate }: Line): string {
  if (mate === null) return String(Math.round(100 * winRate(score)));
  return `${mate > 0 ? 'W' : 'L'}${Math.abs(mate)}`;
}
