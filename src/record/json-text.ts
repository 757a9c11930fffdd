import { InputError } from '../game/errors.js';

/** `fault` starts the error, and the parser's own words follow it. */
export function parseJson(text: string, fault = 'not valid JSON'): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`${fault} (${(error as Error).message.replace(/[\s\p{Cc}]+/gu, ' ')})`);
  }
}

/** For a reader that words its own refusal. */
export function jsonOrNothing(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
