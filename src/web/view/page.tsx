import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { formatSize } from '../../game/notation.js';
import { TABS, type Tab } from '../state/app-state.js';
import { Board } from './board.js';
import { type AppProps, Button } from './controls.js';
import { ExportDialog, ImportDialog } from './dialogs/database.js';
import { NewGameDialog } from './dialogs/new-game.js';
import { NoteDialog } from './dialogs/note.js';
import { OpenDialog } from './dialogs/open.js';
import { RecentDialog } from './dialogs/recent.js';
import { SaveDialog } from './dialogs/save.js';
import { ViewDialog } from './dialogs/view.js';
import { Moves } from './moves.js';
import { AnalysePanel } from './panels/analyse.js';
import { EditPanel } from './panels/edit.js';
import { ExplorePanel } from './panels/explore.js';
import { PlayPanel } from './panels/play.js';
import { RetryPanel } from './panels/retry.js';
import { ReviewPanel } from './panels/review.js';
import { SolvePanel } from './panels/solve.js';
import { Scoreboard } from './scoreboard.js';

/** A fault stays until the next action. */
const NOTICE_MS = 8000;

const PANELS: Readonly<Record<Tab, (props: AppProps) => JSX.Element>> = {
  play: PlayPanel,
  analyse: AnalysePanel,
  explore: ExplorePanel,
  solve: SolvePanel,
  review: ReviewPanel,
  retry: RetryPanel,
  edit: EditPanel,
};

const DIALOGS = {
  new: NewGameDialog,
  resume: NewGameDialog,
  recent: RecentDialog,
  open: OpenDialog,
  save: SaveDialog,
  note: NoteDialog,
  import: ImportDialog,
  export: ExportDialog,
  view: ViewDialog,
};

export function Page({ app }: AppProps): JSX.Element {
  const Dialog = app.dialog.value && DIALOGS[app.dialog.value];
  return (
    <>
      <Header app={app} />
      <main>
        <Board app={app} />
        <aside>
          <Scoreboard app={app} />
          <Tabs app={app} />
          <Moves app={app} />
        </aside>
      </main>
      <Toast app={app} />
      {Dialog && <Dialog app={app} key={app.dialog.value} />}
    </>
  );
}

function Header({ app }: AppProps): JSX.Element {
  const { rule, size } = app.mode.tree.here.game;
  return (
    <header>
      <img src="icon.svg" alt="" width="28" height="28" />
      <hgroup>
        <h1>Tessera</h1>
        <p class="rule">
          {rule.name} · {formatSize(size)}
        </p>
      </hgroup>
      <Button label="New game" icon="new" look="primary" onClick={() => app.openDialog('new')} />
      <Button label="Recent" icon="recent" look="quiet" onClick={() => app.openDialog('recent')} />
      <Button label="Open" icon="open" look="quiet" onClick={() => app.openDialog('open')} />
      <Button label="Save" icon="save" look="quiet" onClick={() => app.openDialog('save')} />
      <Button label="View" icon="view" look="quiet" onClick={() => app.openDialog('view')} />
    </header>
  );
}

function Tabs({ app }: AppProps): JSX.Element {
  const shown = app.state.tab.value;
  const Panel = PANELS[shown];
  return (
    <section class="card tabs">
      <div role="tablist">
        {TABS.map((tab) => (
          <button
            type="button"
            role="tab"
            key={tab}
            aria-selected={tab === shown}
            onClick={() => app.attempt(() => app.state.openTab(tab))}
          >
            {tab[0].toUpperCase() + tab.slice(1)}
          </button>
        ))}
      </div>
      <div role="tabpanel" aria-label={shown}>
        <Panel app={app} />
      </div>
    </section>
  );
}

function Toast({ app }: AppProps): JSX.Element | null {
  const { notices } = app.state;
  const notice = notices.current.value;
  useEffect(() => {
    if (!notice || notice.isFault) return undefined;
    const timer = setTimeout(() => notices.dismiss(), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  if (!notice) return null;
  const { text, isFault, offer } = notice;
  return (
    <div class={`toast ${isFault ? 'fault' : ''}`} role="alert">
      <p>{text}</p>
      {offer && <Button label={offer.label} onClick={() => app.attempt(offer.accept)} />}
      <Button label="Dismiss" icon="close" look="bare" onClick={() => notices.dismiss()} />
    </div>
  );
}
