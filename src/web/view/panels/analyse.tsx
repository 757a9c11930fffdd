import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Analysis } from '../../../engine/types.js';
import { formatMoves } from '../../../game/notation.js';
import { percent } from '../../../review/model.js';
import { winRate } from '../../../search/score.js';
import type { Line } from '../../../search/types.js';
import { type AppProps, Check, compact, named, type Options, Select } from '../controls.js';
import { FourthsTable } from '../fourths.js';
import { Graph } from '../graph.js';

const LINE_COUNTS: Options<number> = named([1, 2, 3, 5, 8]);

export function AnalysePanel({ app }: AppProps): JSX.Element {
  const { lines } = app.state.preferences.value;
  return (
    <>
      <EngineBar app={app} />
      <ol class="lines" aria-label="Best lines" style={{ '--lines': lines }}>
        {app.analyse.analysis?.lines.map((line, rank) => (
          <LineItem key={rank} app={app} line={line} rank={rank} />
        ))}
      </ol>
      <FourthsTable app={app} rows={app.analyse.analysis?.fourths ?? []} />
      {app.analyse.analysis?.lossByChoice && (
        <p class="note">
          The first move gives up a round that could be held, because its points win the match.
        </p>
      )}
      <Graph app={app} />
    </>
  );
}

export function EngineBar({ app: { analyse, state } }: AppProps): JSX.Element {
  const { lines, analysis: isOn } = state.preferences.value;
  return (
    <div class="row toolbar">
      <Check label="Engine" value={isOn} onChange={(value) => state.prefer({ analysis: value })} />
      <p class="speed">{analyse.analysis && describeEffort(analyse.analysis)}</p>
      <Select
        label="Lines"
        options={LINE_COUNTS}
        value={lines}
        onChange={(count) => state.prefer({ lines: count })}
      />
    </div>
  );
}

/** Pointing at a line draws it on the board, and a click plays its first turn. */
function LineItem({
  app,
  line,
  rank,
}: AppProps & { readonly line: Line; readonly rank: number }): JSX.Element {
  const { game, coords } = app.state;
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
        onClick={() => app.attempt(() => app.analyse.take(turn))}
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
