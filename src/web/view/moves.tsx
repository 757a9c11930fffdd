/** The list of moves, with its variations and notes, and the ways to step through it. */

import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { formatMove } from '../../game/notation.js';
import type { RecordNode } from '../../record/record.js';
import type { TreeNode } from '../../record/tree-node.js';
import { FLAW_MARKS } from '../../review/model.js';
import type { App } from '../state/app.js';
import { type AppProps, Button, Disc } from './controls.js';
import { Notes } from './notes.js';

export function Moves({ app }: AppProps): JSX.Element {
  const { here, line } = app.mode.tree;
  const tab = app.state.tab.value;
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    // `scrollIntoView` would also scroll the page, and so take a phone's view off the board.
    const current = list.current?.querySelector<HTMLElement>('[aria-current=true]');
    list.current?.scrollTo(0, (current?.offsetTop ?? 0) - list.current.clientHeight / 2);
  }, [here, tab]);

  const moveBy = (steps: number) => (): void => app.step((tree) => tree.moveBy(steps));
  const [isAtStart, isAtEnd] = [here === line[0], here === line.at(-1)];
  const played = app.isInProof ? undefined : app.play.head?.path;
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
        <Button
          label="Previous move"
          icon="back"
          look="bare"
          repeats
          disabled={isAtStart}
          onClick={moveBy(-1)}
        />
        <Button label="Next move" icon="forward" look="bare" repeats disabled={isAtEnd} onClick={moveBy(1)} />
        <Button label="Last move" icon="end" look="bare" disabled={isAtEnd} onClick={moveBy(Infinity)} />
        <MoveField app={app} />
      </nav>
      <ol aria-label="Moves" ref={list}>
        {line.slice(1).map((node) => (
          <MoveItem
            key={node.depth}
            app={app}
            node={node}
            isUnplayed={!!played && played[node.depth] !== node}
          />
        ))}
      </ol>
      <Notes app={app} />
      {tab !== 'play' && <Variations app={app} />}
      {tab !== 'play' && !app.isInProof && <Edits app={app} />}
    </section>
  );
}

interface MoveItemProps extends AppProps {
  readonly node: TreeNode;
  /** Taken back, or tried beside the game being played. */
  readonly isUnplayed: boolean;
}

function MoveItem({ app, node, isUnplayed }: MoveItemProps): JSX.Element {
  const { game, data, parent } = node;
  const hasSiblings = parent && parent.data.children.length > 1;
  const flaw = app.review.flawOf(node);
  const looks = [flaw, hasSiblings && 'branches', data.marked && 'marked', isUnplayed && 'unplayed'];
  return (
    <li>
      <button
        type="button"
        class={looks.filter(Boolean).join(' ')}
        title={isUnplayed ? 'Not played in the game' : data.title}
        aria-current={node === app.mode.tree.here}
        onClick={() => app.step((tree) => tree.goTo(node))}
      >
        <small>{data.move && game.moveCount}</small>
        {game.previous && <Disc colour={game.rule.colours[game.previous.toMove]} />}
        {nameOf(app, data) + (flaw ? FLAW_MARKS[flaw] : '')}
      </button>
    </li>
  );
}

function Variations({ app }: AppProps): JSX.Element | null {
  const { here } = app.mode.tree;
  if (here.data.children.length < 2) return null;
  return (
    <fieldset class="row variations" aria-label="Variations">
      {here.data.children.map((child, index) => (
        <Button
          key={index}
          label={nameOf(app, child)}
          onClick={() => app.step((tree) => tree.goTo([...here.route, index]))}
        />
      ))}
    </fieldset>
  );
}

function Edits({ app }: AppProps): JSX.Element {
  const { state, undoable } = app;
  const { tree } = state;
  const redoable = state.current.value.future.at(-1)?.edit;
  return (
    <div class="row edits">
      <Button
        label={`Undo ${undoable ?? ''}`.trim()}
        icon="undo"
        look="bare"
        disabled={!undoable}
        onClick={() => app.attempt(() => app.undo())}
      />
      <Button
        label={`Redo ${redoable ?? ''}`.trim()}
        icon="redo"
        look="bare"
        disabled={!redoable}
        onClick={() => app.attempt(() => app.redo())}
      />
      <Button label="Note" look="quiet" onClick={() => app.openDialog('note')} />
      {tree.here.parent && (
        <Button label="Delete from here" look="quiet" onClick={() => state.deleteHere()} />
      )}
      {tree.here.route.some(Boolean) && (
        <Button
          label="Make main line"
          look="quiet"
          onClick={() => state.show(tree.promote(), 'the main line')}
        />
      )}
    </div>
  );
}

function MoveField({ app }: AppProps): JSX.Element {
  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    const field = (event.currentTarget as HTMLFormElement).elements[0] as HTMLInputElement;
    void app.attempt(async () => {
      await app.type(field.value);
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

function nameOf({ state, mode }: App, { move }: RecordNode): string {
  return move ? formatMove(move, mode.tree.record.size, state.coords) : 'edit';
}
