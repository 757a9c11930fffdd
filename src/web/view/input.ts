/** Keys, clicks, dropped files and pasted text, anywhere on the page. */

import type { GameTree } from '../../record/tree.js';
import type { App } from '../state/app.js';
import { sourceOf } from '../state/files.js';

const STEPS: Readonly<Record<string, (tree: GameTree) => GameTree>> = {
  ArrowLeft: (tree) => tree.moveBy(-1),
  ArrowRight: (tree) => tree.moveBy(1),
  ',': (tree) => tree.moveBy(-1),
  '.': (tree) => tree.moveBy(1),
  ArrowUp: (tree) => tree.switchVariation(-1),
  ArrowDown: (tree) => tree.switchVariation(1),
  Home: (tree) => tree.moveBy(-Infinity),
  End: (tree) => tree.toEnd(),
};

export function listenForKeys(app: App): void {
  addEventListener('keydown', (event) => {
    const action = isTaken(event) || event.altKey ? undefined : actionOf(app, event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}

function actionOf(app: App, { key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): (() => void) | undefined {
  if (!ctrlKey && !metaKey) return STEPS[key] && (() => app.step(STEPS[key]));
  const letter = key.toLowerCase();
  if (letter === 'y' || (letter === 'z' && shiftKey)) return () => app.attempt(() => app.redo());
  return letter === 'z' ? () => app.attempt(() => app.undo()) : undefined;
}

export function listenForFiles(app: App): void {
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    app.openDialog(undefined);
    void app.attempt(async () => app.open(await sourceOf(file)));
  });
  addEventListener('paste', (event) => {
    const content = event.clipboardData?.getData('text');
    if (content && !isTaken(event)) void app.attempt(() => app.open({ name: 'the pasted text', content }));
  });
}

/** The first half of a double click can close a dialog. The second must not reach what lay under it. */
export function ignoreSecondClicks(): void {
  let beganInDialog = false;
  const onClick = (event: MouseEvent): void => {
    const isInDialog = event.target instanceof Element && event.target.closest('dialog') !== null;
    if (event.detail <= 1) beganInDialog = isInDialog;
    else if (beganInDialog && !isInDialog) event.stopPropagation();
  };
  addEventListener('click', onClick, { capture: true });
}

/** By the board, a field or a dialog. */
function isTaken({ defaultPrevented, target }: Event): boolean {
  const isInField = target instanceof Element && target.closest('input, textarea, select, dialog') !== null;
  return defaultPrevented || isInField;
}
