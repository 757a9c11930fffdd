/** Takes the place of src/hosts/paths.ts in an executable, whose files are all inside it. */

import { getRawAsset } from 'node:sea';
import type { ScratchBuffer } from '../../src/hosts/scratch-buffer.js';

export const IS_SINGLE_FILE = true;

export function packagePath(...parts: string[]): string {
  return parts.join('/');
}

export function readPackageFile(...parts: string[]): Uint8Array<ArrayBuffer> | undefined {
  return assetAt(parts)?.slice();
}

export function readPackageFileInto(scratch: ScratchBuffer, ...parts: string[]): Uint8Array | undefined {
  const asset = assetAt(parts);
  if (!asset) return undefined;
  const bytes = scratch(asset.length);
  bytes.set(asset);
  return bytes;
}

/** Its memory cannot be written. */
function assetAt(parts: readonly string[]): Uint8Array<ArrayBuffer> | undefined {
  try {
    return new Uint8Array(getRawAsset(packagePath(...parts)) as ArrayBuffer);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SINGLE_EXECUTABLE_APPLICATION_ASSET_NOT_FOUND')
      return undefined;
    throw error;
  }
}
