import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { type AppProps, Button, TextField } from '../controls.js';
import { Dialog } from './dialog.js';

export function NoteDialog({ app }: AppProps): JSX.Element {
  const { note } = app;
  const typed = note.draft.value?.typed;
  const isAsking = useSignal(false);
  function askToClose(): void {
    if (note.isUnsaved) isAsking.value = true;
    else note.discard();
  }
  return (
    <Dialog
      app={app}
      title="Note on this position"
      submitLabel="Keep"
      onSubmit={() => note.keep()}
      onDismiss={askToClose}
      aside={isAsking.value && <Button label="Discard" onClick={() => note.discard()} />}
    >
      <label class="field">
        <span>Comment</span>
        <textarea
          rows={6}
          value={typed?.comment}
          onInput={({ currentTarget }) => note.type({ comment: currentTarget.value })}
        />
      </label>
      <TextField label="Title" value={typed?.title ?? ''} onChange={(title) => note.type({ title })} />
      {note.isForAnotherGame && (
        <p class="note">This note is on the game that you left. Keep goes back to it.</p>
      )}
      {isAsking.value && (
        <p class="verdict mistake" role="alert">
          Keep what you have typed, or discard it?
        </p>
      )}
    </Dialog>
  );
}
