import { InputError } from '../game/errors.js';

/** A host that never answers must not keep the user waiting for ever. */
const PATIENCE_MS = 60_000;

export async function fetchBytes(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => undefined);
  if (response && !response.ok) throw new InputError(`${url} did not load: status ${response.status}`);
  const bytes = await response?.arrayBuffer().catch(() => undefined);
  if (!bytes) throw new InputError(`${url} did not load: no answer`);
  return new Uint8Array(bytes);
}
