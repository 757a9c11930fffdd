import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join, sep } from 'node:path';
import { InputError } from '../game/errors.js';

const LOOPBACK = '127.0.0.1';

const CONTENT_TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.txt': 'text/plain; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** A page gets `SharedArrayBuffer` only when it is cut off from other origins. */
const ISOLATION = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

export interface ServeOptions {
  /** 0 takes any free port. */
  readonly port: number;
  /** False leaves out the headers that allow shared memory, as most static hosts do. */
  readonly isolated?: boolean;
}

export interface StaticServer {
  readonly url: string;
  close(): Promise<void>;
}

/** Serves a folder on loopback. Its files are read once, at the start, so no request reaches the disk. */
export async function serveFolder(
  folder: string,
  { port, isolated = true }: ServeOptions,
): Promise<StaticServer> {
  const files = filesByPath(folder);
  const server = createServer((request, response) => {
    const headers = {
      'X-Content-Type-Options': 'nosniff',
      'Cache-Control': 'no-cache',
      ...(isolated && ISOLATION),
    };
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    answer(files, request, response);
  });
  await listen(server, port);
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

function filesByPath(folder: string): Map<string, Buffer> {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const files = names.filter((name) => statSync(join(folder, name)).isFile());
  return new Map(files.map((name) => [`/${name.replaceAll(sep, '/')}`, readFileSync(join(folder, name))]));
}

function answer(
  files: Map<string, Buffer>,
  { method, url = '/' }: IncomingMessage,
  response: ServerResponse,
): void {
  const [asked] = url.split('?');
  const path = asked === '/' ? '/index.html' : asked;
  const content = files.get(path);
  const send = (status: number, extension: string, body: Buffer | string): void => {
    const type = CONTENT_TYPES[extension] ?? 'application/octet-stream';
    response.writeHead(status, { 'Content-Type': type, Allow: 'GET, HEAD' }).end(body);
  };
  if (method !== 'GET' && method !== 'HEAD') send(405, '.txt', 'This server only hands out its files.\n');
  else if (content) send(200, extname(path), content);
  else send(404, '.txt', 'There is no such file. The board is at /.\n');
}

async function listen(server: Server, port: number): Promise<void> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'EADDRINUSE' && code !== 'EACCES') throw error;
    const cause = code === 'EADDRINUSE' ? 'is taken by another program' : 'is not open to this user';
    throw new InputError(`port ${port} ${cause}; pick another with --port, or any free one with --port 0`);
  }
}
