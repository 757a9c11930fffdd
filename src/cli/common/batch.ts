import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '../../game/errors.js';
import type { Game } from '../../game/game.js';
import { explainFileError, sourceName } from '../../hosts/files.js';
import { parseJson } from '../../record/json-text.js';
import { gameFromJson } from '../../record/position-json.js';
import type { GameFlags } from './flags.js';
import { printJson } from './output.js';
import { EXIT_BAD_INPUT } from './program.js';

/** Forty times a full 59x59 board. */
const MAX_LINE_LENGTH = 1_000_000;

/**
 * Answers each JSON line of a file, or of standard input for `-`, as it arrives. A bad line gets an
 * error and the rest go on. `fields` is the whole line. Once `signal` aborts, no further line is read.
 */
export async function runBatch(
  path: string,
  flags: GameFlags,
  answer: (game: Game, fields: Record<string, unknown>) => object | Promise<object>,
  signal?: AbortSignal,
): Promise<void> {
  let number = 0;
  const input = Readable.from(textOf(path, signal));
  for await (const line of createInterface({ input, crlfDelay: Infinity })) {
    number++;
    if (signal?.aborted) return;
    if (line.trim() === '') continue;
    try {
      if (line.length > MAX_LINE_LENGTH) throw new InputError(`longer than ${MAX_LINE_LENGTH} characters`);
      const fields = parseJson(line.trim());
      printJson(await answer(gameFromJson(fields, flags), fields as Record<string, unknown>));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      printJson({ error: error.message, line: number });
      process.exitCode = EXIT_BAD_INPUT;
    }
  }
}

/** Of a line that is too long, little more than the limit is passed on, so that memory stays bounded. */
async function* textOf(path: string, signal?: AbortSignal): AsyncGenerator<string> {
  const stream = path === '-' ? process.stdin : createReadStream(path);
  signal?.addEventListener('abort', () => stream.destroy(), { once: true });
  let decoder: TextDecoder | undefined;
  let lineLength = 0;
  try {
    for await (const chunk of stream) {
      decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? undefined);
      const text = decoder.decode(chunk, { stream: true });
      const endsLine = /[\r\n]/.test(text);
      if (endsLine || lineLength <= MAX_LINE_LENGTH) yield text;
      lineLength = endsLine ? 0 : lineLength + text.length;
    }
  } catch (error) {
    if (!signal?.aborted) throw explainFileError(error, `cannot read ${sourceName(path)}`);
  }
}
