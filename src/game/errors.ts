/** What a program can tell an `InputError` by, since messages may be reworded. */
export type ErrorCode =
  | 'bad-input'
  | 'bad-option'
  | 'bad-point'
  | 'bad-rule'
  | 'bad-file'
  | 'bad-weights'
  | 'illegal-move'
  | 'game-over'
  | 'closed';

/** A fault in what the user gave us. Its message names the place and the cause, and is shown as it is. */
export class InputError extends Error {
  override readonly name: string = 'InputError';

  constructor(
    message: string,
    readonly code: ErrorCode = 'bad-input',
  ) {
    super(message);
  }
}

/** An option that is unknown, has a wrong value, or is of no use where it was given. */
export class OptionError extends InputError {
  constructor(
    readonly option: string,
    readonly reason: string,
  ) {
    super(`${option}: ${reason}`, 'bad-option');
  }
}

/** Runs `work`, and puts `place` (a file, a line, a move) before the message of any `InputError`. */
export function atPlace<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${place}: ${error.message}`, error.code) : error;
  }
}

/** Runs `work`, and gives `code` to any `InputError` that has none more exact. */
export function withCode<T>(code: ErrorCode, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError && error.code === 'bad-input'
      ? new InputError(error.message, code)
      : error;
  }
}

/** A user's text, short and printable enough for a message. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text).replace(/\p{Cc}/gu, '?');
}
