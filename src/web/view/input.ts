/** Keys, dropped files and pasted text, anywhere on the page. */

import type { App } from '../state/app.js';
import { sourceOf } from '../state/files.js';
import type { Study } from '../state/study.js';

const KEYS: Readonly<Record<string, (study: Study) => void>> = {
  ArrowLeft: (study) => study.moveBy(-1),
  ArrowRight: (study) => study.moveBy(1),
  ',': (study) => study.moveBy(-1),
  '.': (study) => study.moveBy(1),
  ArrowUp: (study) => study.switchVariation(-1),
  ArrowDown: (study) => study.switchVariation(1),
  Home: (study) => study.moveBy(-Infinity),
  End: (study) => study.goToEnd(),
};

export function listenForKeys(app: App): void {
  addEventListener('keydown', (event) => {
    const action = KEYS[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey || isTaken(event)) return;
    event.preventDefault();
    app.attempt(() => action(app.mode.study));
  });
}

export function listenForFiles(app: App): void {
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    app.openDialog(undefined);
    app.attempt(async () => app.open(await sourceOf(file)));
  });
  addEventListener('paste', (event) => {
    const content = event.clipboardData?.getData('text');
    if (content && !isTaken(event)) app.attempt(() => app.open({ name: 'the pasted text', content }));
  });
}

/** By the board, a field or a dialog. */
function isTaken({ defaultPrevented, target }: Event): boolean {
  return defaultPrevented || (target instanceof Element && target.closest('input, select, dialog') !== null);
}
