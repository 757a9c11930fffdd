import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { RecentGame } from '../../storage/game-row.js';
import { type AppProps, Button, into } from '../controls.js';
import { Dialog } from './dialog.js';

const PAGE_GAMES = 30;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function RecentDialog({ app }: AppProps): JSX.Element {
  const games = useSignal<readonly RecentGame[] | undefined>(undefined);
  const limit = useSignal(PAGE_GAMES);
  const putBack = useSignal<readonly (() => Promise<void>)[]>([]);
  useEffect(() => {
    app.recent.list(limit.value + 1).then(into(games), () => into(games)([]));
  }, [limit.value, putBack.value]);

  function open({ id }: RecentGame): void {
    app.openDialog(undefined);
    if (id !== app.state.current.value.id) void app.attempt(() => app.recent.open(id));
  }

  async function remove({ id }: RecentGame): Promise<void> {
    const undo = await app.recent.remove(id);
    putBack.value = [...putBack.value, undo];
  }

  async function undoRemoval(): Promise<void> {
    await putBack.value.at(-1)?.();
    putBack.value = putBack.value.slice(0, -1);
  }

  return (
    <Dialog
      app={app}
      title="Recent games"
      submitLabel="Done"
      aside={
        putBack.value.length > 0 && (
          <Button label="Undo the removal" onClick={() => app.attempt(undoRemoval)} />
        )
      }
    >
      {games.value?.length === 0 && <p class="note">Each game that you play, open or study is kept here.</p>}
      <ol class="games" aria-label="Recent games">
        {games.value?.slice(0, limit.value).map((game) => {
          const isOpen = game.id === app.state.current.value.id;
          return (
            <li key={game.id}>
              <button type="button" aria-current={isOpen} onClick={() => open(game)}>
                <b>{game.title}</b>
                <small>
                  {game.details} · {WHEN.format(game.touchedAt)}
                </small>
              </button>
              <Button
                label={`Remove ${game.title}`}
                icon="close"
                look="bare"
                disabled={isOpen}
                onClick={() => app.attempt(() => remove(game))}
              />
            </li>
          );
        })}
      </ol>
      {(games.value?.length ?? 0) > limit.value && (
        <Button label="Earlier games" look="quiet" onClick={() => into(limit)(limit.value + PAGE_GAMES)} />
      )}
    </Dialog>
  );
}
