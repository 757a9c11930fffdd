/**
 * Standard input and output for the brain. Under Wine, Node cannot open a Unix pipe as a stream, so there
 * they are read and written as plain files.
 */

import { read, writeSync } from 'node:fs';

const CHUNK_BYTES = 2 ** 16;

export interface Reader {
  receive(text: string): void;
  close(): void;
  /** A plain read that is still waiting would hold up the exit, so none is started after this. */
  readonly isOver: boolean;
}

export function readInput(reader: Reader): void {
  const stream = opened('stdin');
  const close = (): void => reader.close();
  if (stream)
    stream
      .setEncoding('utf8')
      .on('data', (text: string) => reader.receive(text))
      .on('end', close)
      .on('error', close);
  else readAsFile(reader, new Uint8Array(CHUNK_BYTES), new TextDecoder());
}

/** Gives a function that writes one whole line. The process ends once nobody is listening. */
export function lineWriter(): (line: string) => void {
  const stream = opened('stdout')?.on('error', () => process.exit());
  return (line) => {
    try {
      if (stream) stream.write(`${line}\n`);
      else writeSync(1, `${line}\n`);
    } catch {
      process.exit();
    }
  };
}

function opened<Name extends 'stdin' | 'stdout'>(name: Name): NodeJS.Process[Name] | undefined {
  try {
    return process[name];
  } catch {
    return undefined;
  }
}

function readAsFile(reader: Reader, buffer: Uint8Array, decoder: TextDecoder): void {
  read(0, buffer, 0, buffer.length, null, (error, length) => {
    if (error || length === 0) return reader.close();
    reader.receive(decoder.decode(buffer.subarray(0, length), { stream: true }));
    if (!reader.isOver) readAsFile(reader, buffer, decoder);
  });
}
