/** A fault in what the user gave us. Its message names the place and the cause, and is shown as it is. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
}

/** Runs `work`, and puts `place` (a file, a line, a move) before the message of any `InputError`. */
export function atPlace<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
  }
}

/** A user's text, short and printable enough for a message. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text).replace(/\p{Cc}/gu, '?');
}
