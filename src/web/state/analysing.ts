import { computed, effect, signal } from '@preact/signals';
import type { Engine } from '../../engine/engine.js';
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
const FIRST_LOOK_MS = 250;
const SKETCH_NODES = 3000;
const SKETCH_REACH = 100;

/** The Analyse tab: the engine follows the position shown. */
export class Analysing extends Studying {
  /** Which of the lines the user is pointing at. */
  readonly pointedLine = signal<number | undefined>(undefined);
  private readonly latest = signal<{ step: Step; analysis: Analysis } | undefined>(undefined);

  constructor(desk: Desk) {
    super(desk);
    const lines = computed(() => desk.preferences.value.lines);
    const subject = computed(() =>
      desk.tab.value === 'analyse' && desk.preferences.value.analysis ? desk.study.here : null,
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

  /** A first look gives moves at once. Then the graph is filled in, and the long search begins. */
  private analyse(step: Step, lines: number): () => void {
    return this.desk.thinker.start(async (engine, signal) => {
      let shownDepth = 0;
      const show = (analysis: Analysis): void => {
        if (signal.aborted || (analysis.depth < shownDepth && analysis.mate === null)) return;
        shownDepth = analysis.depth;
        this.latest.value = { step, analysis };
        noteWinRate(step, analysis);
      };
      const search = async (timeMs: number): Promise<void> => {
        if (step.game.result || signal.aborted) return;
        show(await engine.analyse(step.game, { lines, timeMs, signal, onProgress: show }));
      };
      await search(FIRST_LOOK_MS);
      await sketchGraph(engine, this.study.line.value, step, signal);
      await search(LONGEST_ANALYSIS_MS);
    });
  }
}

/** A short search for each position near this one that has had none. */
async function sketchGraph(
  engine: Engine,
  line: readonly Step[],
  here: Step,
  signal: AbortSignal,
): Promise<void> {
  const index = line.indexOf(here);
  for (const step of line.slice(Math.max(0, index - SKETCH_REACH), index + SKETCH_REACH).reverse()) {
    if (signal.aborted) return;
    if (step.game.result || step.winRate.value !== undefined) continue;
    const analysis = await engine.analyse(step.game, { nodes: SKETCH_NODES, signal });
    if (!signal.aborted) noteWinRate(step, analysis);
  }
}

function noteWinRate({ game, winRate }: Step, analysis: Analysis): void {
  winRate.value = game.toMove === 'first' ? analysis.winRate : 1 - analysis.winRate;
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

function shortWorth({ score, mate }: Line): string {
  if (mate === null) return String(Math.round(100 * winRate(score)));
  return `${mate > 0 ? 'W' : 'L'}${Math.abs(mate)}`;
}
