/** Checking JSON. What a page's engine loads uses `zod/mini`, of which a bundler keeps a fifth as much. */

import * as z from 'zod/mini';
import english from 'zod/v4/locales/en.js';
import { InputError } from '../game/errors.js';

export const COUNT: z.ZodMiniNumberFormat = z.int().check(z.nonnegative());

/** The value as the schema reads it, or an error that names the first field at fault. */
export function checked<T>(schema: z.core.$ZodType<T>, value: unknown): T {
  const parsed = z.safeParse(schema, value, { error: english().localeError });
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new InputError([path.join('.'), message.replace('Invalid input: ', '')].filter(Boolean).join(': '));
}
