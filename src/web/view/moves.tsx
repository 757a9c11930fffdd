/** The list of moves, with its variations and comments, and the ways to step through it. */

import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { formatMove, parseMoves } from '../../game/notation.js';
import type { RecordNode } from '../../record/record.js';
import { FLAW_MARKS } from '../../review/model.js';
import type { App } from '../state/app.js';
import type { Step } from '../state/step.js';
import { type AppProps, Button, Disc, Row } from './controls.js';

export function Moves({ app }: AppProps): JSX.Element {
  const { study } = app.mode;
  const { here } = study;
  const line = study.line.value;
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    // `scrollIntoView` would also scroll the page, and so take a phone's view off the board.
    const current = list.current?.querySelector<HTMLElement>('[aria-current=true]');
    list.current?.scrollTo(0, (current?.offsetTop ?? 0) - list.current.clientHeight / 2);
  }, [here, app.desk.tab.value, app.review.report]);

  const moveBy = (steps: number) => (): void => app.attempt(() => study.moveBy(steps));
  const [isAtStart, isAtEnd] = [here === line[0], here === line.at(-1)];
  return (
    <section class="card moves">
      <nav aria-label="Steps">
        <Button
          label="First move"
          icon="start"
          look="bare"
          disabled={isAtStart}
          onClick={moveBy(-Infinity)}
        />
        <Button label="Previous move" icon="back" look="bare" disabled={isAtStart} onClick={moveBy(-1)} />
        <Button label="Next move" icon="forward" look="bare" disabled={isAtEnd} onClick={moveBy(1)} />
        <Button label="Last move" icon="end" look="bare" disabled={isAtEnd} onClick={moveBy(Infinity)} />
        <MoveField app={app} />
      </nav>
      <ol aria-label="Moves" ref={list}>
        {line.slice(1).map((step, index) => (
          <MoveItem key={index} app={app} step={step} isCurrent={step === here} />
        ))}
      </ol>
      {here.node.comment && <p class="comment">{here.node.comment}</p>}
      {app.desk.tab.value !== 'play' && <Variations app={app} />}
    </section>
  );
}

function MoveItem({
  app,
  step,
  isCurrent,
}: AppProps & { readonly step: Step; readonly isCurrent: boolean }): JSX.Element {
  const { game, node, parent } = step;
  const flaw = app.review.report?.grades.get(step)?.flaw ?? node.flaw;
  const hasSiblings = parent && parent.node.children.length > 1;
  return (
    <li>
      <button
        type="button"
        class={`${flaw ?? ''} ${hasSiblings ? 'branches' : ''}`}
        aria-current={isCurrent}
        onClick={() => app.mode.study.goTo(step)}
      >
        <small>{node.move && game.moveCount}</small>
        {game.previous && <Disc colour={game.rule.colours[game.previous.toMove]} />}
        {nameOf(app, node) + (flaw ? FLAW_MARKS[flaw] : '')}
      </button>
    </li>
  );
}

function Variations({ app }: AppProps): JSX.Element {
  const { desk, mode } = app;
  const { study } = mode;
  const { here } = study;
  const { children } = here.node;
  const isOnMainLine = here.path.every(({ parent, node }) => !parent || parent.node.children[0] === node);
  return (
    <>
      {children.length > 1 && (
        <fieldset class="row variations" aria-label="Variations">
          {children.map((child, index) => (
            <Button
              key={index}
              label={nameOf(app, child)}
              onClick={() => app.attempt(() => study.goTo(here.enter(child, desk.coords)))}
            />
          ))}
        </fieldset>
      )}
      {study === desk.study && here.parent && (
        <Row>
          <Button label="Delete from here" look="quiet" onClick={() => desk.deleteMove()} />
          {!isOnMainLine && (
            <Button label="Make main line" look="quiet" onClick={() => study.promote(here)} />
          )}
        </Row>
      )}
    </>
  );
}

function MoveField({ app }: AppProps): JSX.Element {
  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    const field = (event.currentTarget as HTMLFormElement).elements[0] as HTMLInputElement;
    app.attempt(() => {
      for (const move of parseMoves(field.value, app.desk.game.size, app.desk.coords)) app.mode.take(move);
      field.value = '';
    });
  }
  return (
    <form onSubmit={onSubmit}>
      <input
        aria-label="Type a move"
        placeholder="Type a move"
        autocapitalize="off"
        autocomplete="off"
        spellcheck={false}
      />
    </form>
  );
}

function nameOf({ desk }: App, { move }: RecordNode): string {
  return move ? formatMove(move, desk.study.record.size, desk.coords) : 'edit';
}
