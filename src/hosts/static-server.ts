import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { InputError } from '../game/errors.js';

const LOOPBACK = '127.0.0.1';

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

/** Serves a folder on loopback. */
export async function serveFolder(
  folder: string,
  { port, isolated = true }: ServeOptions,
): Promise<StaticServer> {
  const headers = Object.entries({ 'X-Content-Type-Options': 'nosniff', ...(isolated && ISOLATION) });
  const serveFile = sirv(folder, { dev: true, etag: true });
  const server = createServer((request, response) => {
    for (const [name, value] of headers) response.setHeader(name, value);
    // The page needs no ranges, and sirv throws on one that runs backwards.
    request.headers.range = undefined;
    if (request.method === 'GET' || request.method === 'HEAD') serveFile(request, response);
    else response.writeHead(405, { Allow: 'GET, HEAD' }).end();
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
