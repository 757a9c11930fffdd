/** Keys, dropped files and pasted text, anywhere on the page. */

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
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0 || event.defaultPrevented) return;
    event.preventDefault();
    const picker = document.querySelector<HTMLInputElement>('dialog input[type=file]');
    if (picker) return pick(picker, files);
    app.openDialog(undefined);
    void app.attempt(async () => app.open(await sourceOf(files[0])));
  });
  addEventListener('paste', (event) => {
    const content = event.clipboardData?.getData('text');
    if (content && !isTaken(event)) void app.attempt(() => app.open({ name: 'the pasted text', content }));
  });
}

/** A dialog that asks for files gets those that are dropped while it is open. */
function pick(picker: HTMLInputElement, files: readonly File[]): void {
  const chosen = new DataTransfer();
  for (const file of picker.multiple ? files : [files[0]]) chosen.items.add(file);
  picker.files = chosen.files;
  picker.dispatchEvent(new Event('change', { bubbles: true }));
}

/** By the board, a field or a dialog. */
function isTaken({ defaultPrevented, target }: Event): boolean {
  const isInField = target instanceof Element && target.closest('input, textarea, select, dialog') !== null;
  return defaultPrevented || isInField;
}
