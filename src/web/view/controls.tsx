/** The small parts that every panel is made of. */

import type { Signal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import type { App } from '../state/app.js';

export interface AppProps {
  readonly app: App;
}

/** Strokes on a grid of 24. */
const ICONS = {
  new: 'M12 5v14M5 12h14',
  open: 'M3 18V6h6l2 2.5h8V11M3 18l3-7h16l-3 7z',
  save: 'M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 19h14',
  recent: 'M12 7v5l3.5 2M12 3.5a8.5 8.5 0 1 0 0 17a8.5 8.5 0 0 0 0-17',
  undo: 'M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-3',
  redo: 'M16 5l4 4-4 4M20 9H10a5 5 0 0 0 0 10h3',
  view: 'M4 8h9m4 0h3M4 16h3m4 0h9M15 5.5v5M9 13.5v5',
  start: 'M17 6l-6 6 6 6M7 6v12',
  back: 'M15 6l-6 6 6 6',
  forward: 'M9 6l6 6-6 6',
  end: 'M7 6l6 6-6 6M17 6v12',
  close: 'M6 6l12 12M18 6L6 18',
};

interface ButtonProps {
  readonly label: string;
  readonly onClick: () => void;
  readonly icon?: keyof typeof ICONS;
  /** `bare` shows the icon alone. */
  readonly look?: 'primary' | 'quiet' | 'bare';
  readonly disabled?: boolean;
  /** Each of several quick clicks acts. */
  readonly repeats?: boolean;
}

export function Button({ label, onClick, icon, look, disabled, repeats }: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={`button ${look ?? ''}`}
      title={icon && label}
      aria-label={icon && label}
      disabled={disabled}
      data-repeats={repeats}
      onClick={onClick}
    >
      {icon && (
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d={ICONS[icon]} />
        </svg>
      )}
      {look !== 'bare' && <span>{label}</span>}
    </button>
  );
}

export type Options<Value> = readonly (readonly [value: Value, label: string])[];

interface ChoiceProps<Value> {
  readonly label: string;
  readonly options: Options<Value>;
  readonly value: Value;
  readonly onChange: (value: Value) => void;
}

export function Select<Value>({
  label,
  options,
  value,
  onChange,
  disabled,
}: ChoiceProps<Value> & { readonly disabled?: boolean }): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <select
        aria-label={label}
        disabled={disabled}
        onChange={({ currentTarget }) => onChange(options[currentTarget.selectedIndex][0])}
      >
        {options.map(([option, text]) => (
          <option key={text} selected={option === value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

/** A few choices side by side. */
export function Segments<Value>({ label, options, value, onChange }: ChoiceProps<Value>): JSX.Element {
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="segments">
        {options.map(([option, text]) => (
          <button type="button" key={text} aria-pressed={option === value} onClick={() => onChange(option)}>
            {text}
          </button>
        ))}
      </div>
    </fieldset>
  );
}

interface FieldProps<Value> {
  readonly label: string;
  readonly value: Value;
  readonly onChange: (value: Value) => void;
}

export function Check({
  label,
  value,
  onChange,
  disabled,
  meaning,
}: FieldProps<boolean> & { readonly disabled?: boolean; readonly meaning?: string }): JSX.Element {
  return (
    <label class="check">
      <input
        type="checkbox"
        aria-label={meaning && label}
        aria-description={meaning}
        checked={value}
        disabled={disabled}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
      <span>
        {label} {meaning && <small>{meaning}</small>}
      </span>
    </label>
  );
}

export function TextField({
  label,
  value,
  onChange,
  hint,
}: FieldProps<string> & { readonly hint?: string }): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        value={value}
        placeholder={hint}
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
      />
    </label>
  );
}

export function Row({ children }: { readonly children: ComponentChildren }): JSX.Element {
  return <div class="row">{children}</div>;
}

/** A stone the size of a letter. With no colour, it shows that none has been chosen. */
export function Disc({ colour }: { readonly colour?: 'black' | 'white' }): JSX.Element {
  return <span class={`disc ${colour ?? 'unsettled'}`} role="img" aria-label={colour ?? 'no colour yet'} />;
}

/** `950`, `12k`, `3.4M`. */
export function compact(count: number): string {
  return new Intl.NumberFormat('en', { notation: 'compact' }).format(count).replace('K', 'k');
}

/** An `onChange` that sets a signal. */
export function into<Value>(target: Signal<Value>): (value: Value) => void {
  return (value) => {
    target.value = value;
  };
}

/** Options that are their own labels. */
export function named<Value>(values: readonly Value[]): Options<Value> {
  return values.map((value) => [value, String(value)]);
}
