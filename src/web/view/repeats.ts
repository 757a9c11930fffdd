/**
 * A double click, or a held Enter, acts once. The first half often changes the page, and the second would then
 * reach another control, or the same one with a new meaning.
 */

/** Fields, and the controls that are made to be pressed again and again, such as Next move. */
const REPEATING = 'input, textarea, select, label, [data-repeats=true]';

export function ignoreRepeats(): void {
  let firstClicked: Element | null = null;
  const onClick = (event: MouseEvent): void => {
    const control = closest(event, REPEATING);
    if (event.detail <= 1) firstClicked = control;
    else if (!control || !(firstClicked?.contains(control) || control.contains(firstClicked))) ignore(event);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.repeat && event.key === 'Enter' && !closest(event, 'textarea, [data-repeats=true]'))
      ignore(event);
  };
  addEventListener('click', onClick, { capture: true });
  addEventListener('keydown', onKeyDown, { capture: true });
}

function closest({ target }: Event, selector: string): Element | null {
  return target instanceof Element ? target.closest(selector) : null;
}

function ignore(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}
