import { signal } from '@preact/signals';
import { InputError } from '../../game/errors.js';

export interface Offer {
  readonly label: string;
  accept(): unknown;
}

export interface Notice {
  readonly text: string;
  readonly isFault?: boolean;
  readonly offer?: Offer;
}

/** Something that is not done at the first asking. The user may insist. */
export class Objection extends InputError {
  constructor(
    message: string,
    readonly offer: Offer,
  ) {
    super(message);
  }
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

  /** To insist on a move means nothing in another position. */
  withdrawObjection(): void {
    const { isFault, offer } = this.current.value ?? {};
    if (isFault && offer) this.dismiss();
  }

  /** Does what the user asked for, or shows why it cannot be done. */
  async attempt(action: () => unknown): Promise<void> {
    this.dismiss();
    try {
      const outcome = action();
      if (outcome instanceof Promise) await outcome;
    } catch (error) {
      this.report(error);
    }
  }

  report(error: unknown): void {
    this.show({
      text: causeOf(error),
      isFault: true,
      offer: error instanceof Objection ? error.offer : undefined,
    });
  }
}

/** A fault of our own also goes to the console, with its stack. */
export function causeOf(error: unknown): string {
  if (error instanceof InputError) return error.message;
  console.error(error);
  return `Tessera failed: ${error instanceof Error ? error.message : error}`;
}
