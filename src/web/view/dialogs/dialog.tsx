import { useSignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { causeOf } from '../../state/notices.js';
import { type AppProps, Button } from '../controls.js';

interface DialogProps extends AppProps {
  readonly title: string;
  readonly submitLabel: string;
  /** The dialog closes when this succeeds, and otherwise shows the cause. */
  readonly onSubmit?: () => unknown;
  /** Called in place of closing, by Esc or Close. The dialog then stays for as long as it is rendered. */
  readonly onDismiss?: () => void;
  /** Stands beside the button that submits. */
  readonly aside?: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Dialog(props: DialogProps): JSX.Element {
  const { app, title, submitLabel, onSubmit, onDismiss, aside, children } = props;
  const element = useRef<HTMLDialogElement>(null);
  const fault = useSignal('');
  const isBusy = useSignal(false);
  const close = (): void => element.current?.close();
  useLayoutEffect(() => element.current?.showModal(), []);

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (isBusy.value) return;
    app.state.notices.dismiss();
    isBusy.value = true;
    try {
      await onSubmit?.();
      close();
    } catch (error) {
      // The work goes on when its dialog is closed.
      if (element.current?.open) fault.value = causeOf(error);
      else app.state.notices.report(error);
    } finally {
      isBusy.value = false;
    }
  }

  // A browser lets no page refuse a second Esc, so a dialog that must stay is shown again.
  function onClose(): void {
    if (onDismiss) element.current?.showModal();
    else app.openDialog(undefined);
    onDismiss?.();
  }

  return (
    <dialog ref={element} aria-label={title} onClose={onClose}>
      <form onSubmit={submit}>
        <h2>{title}</h2>
        {children}
        {fault.value && (
          <p class="verdict blunder" role="alert">
            {fault.value}
          </p>
        )}
        <footer>
          {aside}
          <button type="submit" class="button primary" aria-disabled={isBusy.value}>
            {submitLabel}
          </button>
        </footer>
        <Button label="Close" icon="close" look="bare" onClick={close} />
      </form>
    </dialog>
  );
}
