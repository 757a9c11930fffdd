import { createReadStream } from 'node:fs';
import { encodingOf } from '../../formats/text.js';
import { InputError } from '../../game/errors.js';
import type { Game } from '../../game/game.js';
import { explainFileError, sourceName } from '../../hosts/files.js';
import type { GameFlags } from './flags.js';
import { printJson } from './output.js';
import { gameFromJson, parseJson } from './position-json.js';
import { EXIT_BAD_INPUT } from './program.js';

/** Forty times a full 59x59 board. */
const MAX_LINE_LENGTH = 1_000_000;

/** A final CR waits for the next chunk, which may start with its LF. */
const LINE_END = /\r?\n|\r(?!$)/;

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
  for await (const line of linesOf(path, signal)) {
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

/** A line that is too long is cut just past the limit, so that memory stays bounded. */
async function* linesOf(path: string, signal?: AbortSignal): AsyncGenerator<string> {
  const stream = path === '-' ? process.stdin : createReadStream(path);
  signal?.addEventListener('abort', () => stream.destroy(), { once: true });
  let decoder: TextDecoder | undefined;
  let unfinished = '';
  try {
    for await (const chunk of stream) {
      // The fields that we read are ASCII, so of all the encodings only UTF-16 needs telling apart.
      decoder ??= new TextDecoder(/^utf-16.*/.exec(encodingOf(chunk.subarray(0, 16)))?.[0]);
      const lines = (unfinished + decoder.decode(chunk, { stream: true })).split(LINE_END);
      unfinished = (lines.pop() ?? '').slice(0, MAX_LINE_LENGTH + 1);
      yield* lines;
    }
    yield unfinished;
  } catch (error) {
    if (!signal?.aborted) throw explainFileError(error, `cannot read ${sourceName(path)}`);
  }
}
