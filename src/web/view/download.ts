import type { App } from '../state/app.js';
import type { Download } from '../state/files.js';

/** Long enough for the browser to have started the download. */
const GRACE_MS = 60_000;

/** Hands the file to the browser, and says what its format left out. */
export function download({ state }: App, file: Download | undefined): void {
  if (!file) return;
  const href = URL.createObjectURL(
    new Blob([file.content as BlobPart], { type: 'application/octet-stream' }),
  );
  Object.assign(document.createElement('a'), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), GRACE_MS);
  if (file.remark) state.notices.show({ text: file.remark });
}
