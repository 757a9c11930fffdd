import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import type { Repertoire } from '../../../database/explorer.js';
import type { ListedGame } from '../../../database/games.js';
import { colourName, SIDES } from '../../../game/sides.js';
import type { Side } from '../../../game/types.js';
import { type AppProps, Button, into, type Options, Select, TextField } from '../controls.js';

const SCORES = { first: '1–0', second: '0–1', draw: '½–½' };

/** Whose games the moves are counted in, and which are listed. */
export function RepertoireFields({ app: { explore, state } }: AppProps): JSX.Element {
  const repertoire = explore.repertoire.value;
  const showsDates = useSignal(!!(repertoire.since ?? repertoire.until));
  const change = (part: Repertoire): void => {
    explore.repertoire.value = { ...repertoire, ...part };
  };
  const sides: Options<Side | undefined> = [
    [undefined, 'Either'],
    ...SIDES.map((side) => [side, colourName(state.game.rule, side)] as const),
  ];
  const date = (label: string, end: 'since' | 'until'): JSX.Element => (
    <label class="field" key={end}>
      <span>{label}</span>
      <input
        type="date"
        max="9999-12-31"
        value={repertoire[end] ?? ''}
        onInput={({ currentTarget }) => change({ [end]: currentTarget.value || undefined })}
      />
    </label>
  );
  return (
    <div class="repertoire">
      <TextField
        label="Player"
        hint="Anyone"
        value={repertoire.player ?? ''}
        onChange={(player) => change({ player })}
      />
      <Select
        label="Side"
        options={sides}
        value={repertoire.side}
        disabled={!repertoire.player?.trim()}
        onChange={(side) => change({ side })}
      />
      {showsDates.value ? (
        [date('Since', 'since'), date('Until', 'until')]
      ) : (
        <Button label="Dates" look="quiet" onClick={() => into(showsDates)(true)} />
      )}
    </div>
  );
}

export function Games({ app }: AppProps): JSX.Element {
  const { explore } = app;
  const { count = 0, games = [] } = explore.survey?.found ?? {};
  const row = (game: ListedGame): JSX.Element => (
    <li key={game.id}>
      <button type="button" onClick={() => app.attempt(() => explore.openGame(game))}>
        <b>{`${game.first || '?'} – ${game.second || '?'}`}</b>
        <span>{game.result && SCORES[game.result]}</span>
        <small>{[game.event, game.date, `${game.moves.length} moves`].filter(Boolean).join(' · ')}</small>
      </button>
    </li>
  );
  return (
    <div class="explored-games">
      <ol class="games" aria-label="Games">
        {games.map(row)}
      </ol>
      {count > games.length && (
        <div class="row">
          <p class="note">
            The latest {games.length} of {count.toLocaleString('en')}.
          </p>
          <Button label="More games" look="quiet" repeats onClick={() => explore.listMore()} />
        </div>
      )}
    </div>
  );
}
