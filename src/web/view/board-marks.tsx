/** What the page draws on the board beside the stones. */

import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Game } from '../../game/game.js';
import { formatPoint } from '../../game/notation.js';
import type { Round } from '../../game/round.js';
import type { Point } from '../../game/types.js';
import { CELL, MARGIN, RADIUS } from '../../render/svg.js';
import type { Suggestion } from '../state/mode.js';

function placedAt({ x, y }: Point): string {
  return `translate(${MARGIN + x * CELL} ${MARGIN + y * CELL})`;
}

export function CandidateMark({
  candidate: { point, text, look },
}: {
  readonly candidate: Suggestion;
}): JSX.Element {
  return (
    <g class={`candidate ${look ?? ''}`} transform={placedAt(point)}>
      <circle r={RADIUS - 1} />
      <text y="5" font-size={text.length > 2 ? 13 : 15}>
        {text}
      </text>
    </g>
  );
}

/** The point under the pointer or the keyboard, with the stone that would go there. */
export function Aim({
  point,
  colour,
}: {
  readonly point: Point;
  readonly colour: 'black' | 'white' | null;
}): JSX.Element {
  const mark = useRef<SVGGElement>(null);
  useEffect(() => {
    if (mark.current?.closest(':focus')) mark.current.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [point]);
  return (
    <g class="aim" transform={placedAt(point)} ref={mark}>
      {colour && <circle class={colour} r={RADIUS} />}
      <rect x={-CELL / 2} y={-CELL / 2} width={CELL} height={CELL} rx="9" />
    </g>
  );
}

/** A ring on the one point that the opening rule allows, or else a shade on those that it bars. */
export function OpeningMarks({ referee }: { readonly referee: Game | Round }): JSX.Element | null {
  const game = 'game' in referee ? referee.game : referee;
  const isOffering = 'task' in referee && referee.task.kind === 'offer';
  if (game.result || (referee.restrictions().length === 0 && !isOffering)) return null;
  const empty = game.grid().pointsWith('empty');
  const barred = empty.filter((point) => referee.whyIllegal(point));
  const allowed = empty.filter((point) => !barred.includes(point));
  if (allowed.length === 0) return null;
  if (allowed.length === 1)
    return <circle class="required" r={RADIUS - 4} transform={placedAt(allowed[0])} />;
  return (
    <g class="barred">
      {barred.map((point) => (
        <circle key={formatPoint(point, game.size)} r="6" transform={placedAt(point)} />
      ))}
    </g>
  );
}
