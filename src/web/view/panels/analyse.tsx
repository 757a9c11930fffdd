import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Analysis } from '../../../engine/types.js';
import { formatMoves } from '../../../game/notation.js';
import { percent } from '../../../review/model.js';
import { winRate } from '../../../search/score.js';
import type { Line } from '../../../search/types.js';
import { type AppProps, Check, compact, named, type Options, Select } from '../controls.js';
import { Graph } from '../graph.js';

const LINE_COUNTS: Options<number> = named([1, 2, 3, 5, 8]);

export function AnalysePanel({ app }: AppProps): JSX.Element {
  const { analyse, desk } = app;
  const { analysis } = analyse;
  const { lines, analysis: isOn } = desk.preferences.value;
  return (
    <>
      <div class="row toolbar">
        <Check label="Engine" value={isOn} onChange={(value) => desk.prefer({ analysis: value })} />
        <p class="speed">{analysis && describeEffort(analysis)}</p>
        <Select
          label="Lines"
          options={LINE_COUNTS}
          value={lines}
          onChange={(count) => desk.prefer({ lines: count })}
        />
      </div>
      <ol class="lines" aria-label="Best lines" style={{ '--lines': lines }}>
        {analysis?.lines.map((line, rank) => (
          <LineItem key={rank} app={app} line={line} rank={rank} />
        ))}
      </ol>
      <Graph app={app} />
    </>
  );
}

/** Pointing at a line draws it on the board, and a click plays its first turn. */
function LineItem({
  app,
  line,
  rank,
}: AppProps & { readonly line: Line; readonly rank: number }): JSX.Element {
  const { game, coords } = app.desk;
  const { moves, score, mate } = line;
  const turn = moves.slice(0, game.stonesLeft);
  const pointAt = (pointed: number | undefined) => (): void => {
    app.analyse.pointedLine.value = pointed;
  };
  useEffect(() => pointAt(undefined), []);
  return (
    <li>
      <button
        type="button"
        onClick={() => app.attempt(() => app.analyse.playLine(turn))}
        onPointerEnter={pointAt(rank)}
        onPointerLeave={pointAt(undefined)}
        onFocus={pointAt(rank)}
        onBlur={pointAt(undefined)}
      >
        <span class="worth">
          {mate === null ? percent(winRate(score)) : `${mate > 0 ? 'Win' : 'Loss'} ${Math.abs(mate)}`}
        </span>
        <b>{formatMoves(turn, game.size, coords)}</b>
        <span class="sequel">{formatMoves(moves.slice(turn.length), game.size, coords)}</span>
      </button>
    </li>
  );
}

function describeEffort({ depth, nodes, timeMs }: Analysis): string {
  return `Depth ${depth} · ${compact((1000 * nodes) / Math.max(1, timeMs))} nodes/s`;
}
