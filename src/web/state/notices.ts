import { signal } from '@preact/signals';
import { InputError } from '../../game/errors.js';

export interface Notice {
  readonly text: string;
  readonly isFault?: boolean;
  readonly offer?: { readonly label: string; accept(): void };
}

/** The one message at the foot of the page. */
export class Notices {
  readonly current = signal<Notice | undefined>(undefined);

  show(notice: Notice): void {
    this.current.value = notice;
  }

  dismiss(): void {
    this.current.value = undefined;
  }

  /** Does what the user asked for, or shows why it cannot be done. */
  attempt(action: () => unknown): void {
    this.dismiss();
    try {
      Promise.resolve(action()).catch((error) => this.report(error));
    } catch (error) {
      this.report(error);
    }
  }

  report(error: unknown): void {
    this.show({ text: causeOf(error), isFault: true });
  }
}

/** A fault of our own also goes to the console, with its stack. */
export function causeOf(error: unknown): string {
  if (error instanceof InputError) return error.message;
  console.error(error);
  return `Tessera failed: ${error instanceof Error ? error.message : error}`;
}
