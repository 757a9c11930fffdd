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
  /** Stands beside the button that submits. */
  readonly aside?: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Dialog({ app, title, submitLabel, onSubmit, aside, children }: DialogProps): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  const fault = useSignal('');
  const close = (): void => element.current?.close();
  useLayoutEffect(() => element.current?.showModal(), []);

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    app.state.notices.dismiss();
    try {
      await onSubmit?.();
      close();
    } catch (error) {
      fault.value = causeOf(error);
    }
  }

  return (
    <dialog ref={element} aria-label={title} onClose={() => app.openDialog(undefined)}>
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
          <button type="submit" class="button primary">
            {submitLabel}
          </button>
        </footer>
        <Button label="Close" icon="close" look="bare" onClick={close} />
      </form>
    </dialog>
  );
}
