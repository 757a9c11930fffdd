/** How Yixin-Board writes a comment: in quotes, with a backslash before a quote or a backslash, over any lines. */

import { InputError } from '../../game/errors.js';

const QUOTATION = /^"(?:[^"\\]|\\[\s\S])*"/;

export function quotation(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&')}"`;
}

export function unquoted(text: string): string {
  return text.slice(1, -1).replace(/\\([\s\S])/g, '$1');
}

export function isOpenQuotation(text: string): boolean {
  return text.startsWith('"') && !QUOTATION.test(text);
}

/** The window sends no line break after the closing quote, so what follows it is the next line. */
export function splitQuotation(text: string): [quotation: string, next: string] {
  const [found] = QUOTATION.exec(text) ?? [];
  if (!found) throw new InputError('expected a text in quotes, of at most 10,000 characters');
  return [found, text.slice(found.length).trim()];
}
