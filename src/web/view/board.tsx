import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { centreOf, isOnBoard, samePoint } from '../../game/geometry.js';
import { formatPoint, formatSize } from '../../game/notation.js';
import type { Point } from '../../game/types.js';
import type { Label } from '../../record/record.js';
import type { TreeNode } from '../../record/tree-node.js';
import { labelsOf, sceneOf } from '../../render/scene.js';
import { CELL, MARGIN, svgAround, svgShapes } from '../../render/svg.js';
import { Aim, CandidateMark, OpeningMarks } from './board-marks.js';
import type { AppProps } from './controls.js';

/** A board whose points would come closer than this many pixels scrolls. */
const SMALLEST_CELL_PX = 14;

const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export function Board({ app }: AppProps): JSX.Element {
  const { size } = app.mode.tree.here.game;
  const [width, height] = [size.width, size.height].map((lines) => (lines - 1) * CELL + 2 * MARGIN);
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = frame.current as HTMLDivElement;
    element.scrollTo(
      (element.scrollWidth - element.clientWidth) / 2,
      (element.scrollHeight - element.clientHeight) / 2,
    );
  }, [width, height]);

  const viewBox = `0 0 ${width} ${height}`;
  return (
    <div class="board-frame" ref={frame} style={{ '--aspect': width / height }}>
      <div class="board" style={{ minWidth: `${(width / CELL) * SMALLEST_CELL_PX}px` }}>
        <Stones app={app} viewBox={viewBox} />
        <Surface app={app} viewBox={viewBox} key={viewBox} />
      </div>
    </div>
  );
}

type LayerProps = AppProps & { readonly viewBox: string };

/** The same picture as `tessera show` draws. Each shape is its own key, so only new ones are drawn anew. */
function Stones({ app, viewBox }: LayerProps): JSX.Element {
  const { tree, preview = [], candidates = [], marked, hidesThreats } = app.mode;
  const { coords, numbers, threats, forbidden } = app.state.preferences.value;
  const { here } = tree;
  const showsVariations = app.state.tab.value !== 'play' && preview.length === 0;
  const labels = [...labelsOf(here.data), ...(showsVariations ? variationLabels(here) : [])];
  const scene = sceneOf(here.game, {
    coords,
    numbers,
    threats: threats && !hidesThreats,
    forbidden,
    labels,
    marked,
    line: preview,
  });
  const round = app.state.tab.value === 'play' && !app.play.isLookingBack ? app.state.live?.round : undefined;
  const wood = useMemo(() => svgAround(scene, ''), [viewBox, coords]);
  return (
    <>
      <div class="wood" aria-hidden="true" dangerouslySetInnerHTML={{ __html: wood }} />
      <svg class="stones" viewBox={viewBox} aria-hidden="true">
        {app.state.tab.value !== 'edit' && <OpeningMarks referee={round ?? here.game} />}
        {[...new Set(svgShapes(scene))].map((shape) => (
          // `svgShapes` has escaped the text of labels.
          <g key={shape} dangerouslySetInnerHTML={{ __html: shape }} />
        ))}
        {candidates.toReversed().map((candidate, index) => (
          <CandidateMark key={index} candidate={candidate} />
        ))}
      </svg>
    </>
  );
}

/** Takes the mouse, a finger and the keyboard. */
function Surface({ app, viewBox }: LayerProps): JSX.Element {
  const { tree, ghost } = app.mode;
  const { game } = tree.here;
  const { size } = game;
  const { coords, tapTwice } = app.state.preferences.value;
  const aim = useSignal<Point | undefined>(undefined);
  const isTouch = useRef(false);

  function pointAt({ clientX, clientY, currentTarget }: MouseEvent): Point | undefined {
    const toBoard = (currentTarget as SVGSVGElement).getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
    const lineAt = (offset: number): number => Math.floor((offset - MARGIN) / CELL + 0.5);
    const point = { x: lineAt(x), y: lineAt(y) };
    return isOnBoard(point, size) ? point : undefined;
  }

  function aimAt(point: Point | undefined): void {
    if (!point || !aim.value || !samePoint(point, aim.value)) aim.value = point;
  }

  function onClick(event: MouseEvent): void {
    const point = pointAt(event);
    if (event.detail > 1 && !isTouch.current) return;
    const isFirstTap = isTouch.current && tapTwice && !(point && aim.value && samePoint(point, aim.value));
    aimAt(isFirstTap ? point : undefined);
    if (point && !isFirstTap) app.take(point);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const from = aim.value ?? centreOf(size);
    const arrow = ARROWS[event.key];
    const to = arrow && { x: from.x + arrow.x, y: from.y + arrow.y };
    if (event.key === 'Enter' || event.key === ' ') app.take(from);
    else if (to) aimAt(isOnBoard(to, size) ? to : from);
    else return;
    event.preventDefault();
  }

  const owner = aim.value && game.at(aim.value);
  return (
    <>
      <svg
        class="surface"
        viewBox={viewBox}
        role="application"
        aria-label={`Board, ${formatSize(size)}. The arrow keys pick a point, and Enter plays it.`}
        tabindex={0}
        data-repeats={tapTwice}
        onClick={onClick}
        onKeyDown={onKeyDown}
        onFocus={() => aimAt(aim.value ?? centreOf(size))}
        onBlur={() => aimAt(undefined)}
        // A click takes no focus, so that the arrow keys go on stepping through the game.
        onMouseDown={(event) => {
          event.preventDefault();
          (document.activeElement as HTMLElement | null)?.blur();
        }}
        onPointerDown={({ pointerType }) => {
          isTouch.current = pointerType === 'touch';
        }}
        onPointerMove={(event) => event.pointerType !== 'touch' && aimAt(pointAt(event))}
        onPointerLeave={(event) => event.pointerType !== 'touch' && aimAt(undefined)}
      >
        {aim.value && <Aim point={aim.value} colour={owner ? null : ghost} />}
      </svg>
      <span class="spoken" aria-live="polite">
        {aim.value &&
          `${formatPoint(aim.value, size, coords)}, ${owner ? game.rule.colours[owner] : 'empty'}`}
      </span>
    </>
  );
}

/** Where the record branches, a letter on each next move. */
function variationLabels({ data }: TreeNode): Label[] {
  const [{ children }, labels] = [data, labelsOf(data)];
  if (children.length < 2) return [];
  return children.flatMap(({ move }, index) => {
    const isFree = move && move !== 'pass' && !labels.some(({ point }) => samePoint(point, move));
    return isFree ? [{ point: move, text: index < 26 ? String.fromCharCode(97 + index) : '·' }] : [];
  });
}
