/** What the record says of the position shown, and the dialog that changes it. */

import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { formatMoves } from '../../game/notation.js';
import { type AppProps, into, TextField } from './controls.js';
import { Dialog } from './dialogs/dialog.js';

/** The move whose alternatives Renju's offers are. */
const OFFERED_MOVE = 5;

export function Notes({ app }: AppProps): JSX.Element | null {
  const { here, record } = app.mode.tree;
  const { title, comment, flaw } = here.data;
  const isFifth = here.game.moveCount === OFFERED_MOVE && !here.route.some(Boolean);
  const offers = isFifth && record.info.offers;
  const text = [comment, offers && `Also offered: ${formatMoves(offers, record.size, app.state.coords)}`];
  if (!title && !text.some(Boolean)) return null;
  return (
    <p class={`comment ${flaw ?? ''}`}>
      {title && <b>{title}</b>}
      {text.filter(Boolean).join('\n')}
    </p>
  );
}

export function NoteDialog({ app }: AppProps): JSX.Element {
  const { data } = app.state.tree.here;
  const title = useSignal(data.title ?? '');
  const comment = useSignal(data.comment ?? '');
  function keep(): void {
    const notes = { title: title.value.trim() || undefined, comment: comment.value.trim() || undefined };
    const isNew = notes.title !== data.title || notes.comment !== data.comment;
    if (isNew) app.state.show(app.state.tree.withNotes(notes), 'the note');
  }
  return (
    <Dialog app={app} title="Note on this position" submitLabel="Keep" onSubmit={keep}>
      <label class="field">
        <span>Comment</span>
        <textarea
          rows={6}
          value={comment.value}
          onInput={({ currentTarget }) => into(comment)(currentTarget.value)}
        />
      </label>
      <TextField label="Title" value={title.value} onChange={into(title)} />
    </Dialog>
  );
}
