import type { JSX } from 'preact';
import { CORES, type Preferences } from '../../state/preferences.js';
import { type AppProps, Check, named, type Options, Segments, Select } from '../controls.js';
import { Dialog } from './dialog.js';

const THEMES: Options<Preferences['theme']> = [
  ['auto', 'Automatic'],
  ['light', 'Light'],
  ['dark', 'Dark'],
];

const COORDS: Options<Preferences['coords']> = [
  ['standard', 'With i'],
  ['go', 'Without i, as in Pente'],
];

const SWITCHES = [
  ['numbers', 'Number the stones'],
  ['threats', 'Show threats'],
  ['forbidden', 'Mark forbidden points'],
  ['tapTwice', 'On a touch screen, tap twice to play'],
] as const;

const KEYS = [
  ['← →', 'Step through the moves (also , and .)'],
  ['↑ ↓', 'Switch variation'],
  ['Home End', 'First and last move'],
  ['Ctrl+Z', 'Undo; with Shift, redo'],
  ['Tab', 'Reach the board: there the arrows aim, and Enter plays'],
];

export function ViewDialog({ app }: AppProps): JSX.Element {
  const { state } = app;
  const preferences = state.preferences.value;
  return (
    <Dialog app={app} title="View" submitLabel="Done">
      <Segments
        label="Theme"
        options={THEMES}
        value={preferences.theme}
        onChange={(theme) => state.prefer({ theme })}
      />
      <Segments
        label="Column letters"
        options={COORDS}
        value={preferences.coords}
        onChange={(coords) => state.prefer({ coords })}
      />
      {SWITCHES.map(([key, label]) => (
        <Check
          key={key}
          label={label}
          value={preferences[key]}
          onChange={(value) => state.prefer({ [key]: value })}
        />
      ))}
      {crossOriginIsolated ? (
        <Select
          label="Threads that search"
          options={named(
            Array.from({ length: Math.max(2, CORES, preferences.threads) }, (_, index) => index + 1),
          )}
          value={preferences.threads}
          onChange={(threads) => state.prefer({ threads })}
        />
      ) : (
        <p class="note">One thread searches, because this host gives the page no shared memory.</p>
      )}
      <dl class="keys">
        {KEYS.map(([keys, effect]) => (
          <div key={keys}>
            <dt>{keys}</dt>
            <dd>{effect}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
