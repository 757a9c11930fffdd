/** Keeps the address and the browser's storage up to date, so that a reload finds the game as it was. */

import { effect } from '@preact/signals';
import { gameOfLink, linkOf } from '../../formats/link.js';
import { readRecord } from '../../formats/read.js';
import { writeSgf } from '../../formats/sgf/write.js';
import type { Setup } from '../../game/types.js';
import { type RecordNode, recordOf } from '../../record/record.js';
import { type Desk, type Sitting, TABS, type Tab } from './desk.js';
import { Match, type SavedMatch } from './match.js';
import { DEFAULT_PREFERENCES, type Preferences } from './preferences.js';
import type { Step } from './step.js';
import { Study } from './study.js';

const KEY = 'tessera';
const VERSION = 1;

/** Of a larger record, such as an opening library, only the line shown is kept. */
const MAX_SAVED_NODES = 20_000;

/** Browsers limit how often a page may change its address. */
const SAVE_DELAY_MS = 150;

interface Session {
  readonly version: number;
  /** What the address held. Any other that the page loads with is a link to follow. */
  readonly link: string;
  readonly tab: Tab;
  readonly preferences: Preferences;
  readonly sgf: string;
  /** SGF cannot say that a Connect6 turn is half played. */
  readonly setup?: Setup;
  /** Each route gives the variation to take at each move. */
  readonly route: readonly number[];
  readonly match?: SavedMatch & { readonly route: readonly number[] };
}

/** Each browser tab has its own game. A new one starts from the game that was touched last. */
const STORES = ['sessionStorage', 'localStorage'] as const;

export function keepSession(desk: Desk): void {
  const savedLink = restore(desk);
  const followLink = (): void => {
    desk.notices.attempt(() => openLink(desk, location.hash));
    save(desk);
  };
  // A reload asks for the address as it was when the reload began, and the game may have gone on since.
  const isKept = savedLink !== undefined && (isReload() || location.hash === savedLink);
  if (!isKept && location.hash.length > 1) followLink();
  addEventListener('hashchange', followLink);
  addEventListener('pagehide', () => store(sessionOf(desk)));
  effect(() => {
    void [desk.study.here, desk.tab.value, desk.preferences.value, desk.match?.toAct];
    const timer = setTimeout(() => save(desk), SAVE_DELAY_MS);
    return () => clearTimeout(timer);
  });
}

function isReload(): boolean {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return navigation?.type === 'reload';
}

function openLink(desk: Desk, link: string): void {
  if (link.length > 1) desk.sit({ study: Study.of(gameOfLink(link)) }, 'analyse');
}

function save(desk: Desk): void {
  history.replaceState(null, '', linkOf(desk.game));
  store(sessionOf(desk));
}

function store(session: Session): void {
  for (const name of STORES) {
    try {
      // If the new one does not fit, an older game must not come back in its place.
      window[name].removeItem(KEY);
      window[name].setItem(KEY, JSON.stringify(session));
    } catch {
      // Storage can be full or switched off. The address still holds the position.
    }
  }
}

/** Gives the address that went with the restored game. */
function restore(desk: Desk): string | undefined {
  for (const name of STORES) {
    try {
      const session: Session | null = JSON.parse(window[name].getItem(KEY) ?? 'null');
      if (session?.version !== VERSION || !TABS.includes(session.tab)) continue;
      const sitting = sittingOf(session);
      desk.prefer({ ...DEFAULT_PREFERENCES, ...session.preferences });
      desk.sit(sitting, session.tab);
      return session.link;
    } catch {
      // What cannot be read is passed over: the address holds the position too.
    }
  }
  return undefined;
}

function sessionOf(desk: Desk): Session {
  const { study, match } = desk;
  const isWhole = isSmall(study.record.root);
  const line = (study.line.value.at(-1) ?? study.here).game;
  const alongLine = (step: Step): number[] => Array(step.game.moveCount).fill(0);
  const keepsMatch = match && (isWhole || study.line.value.includes(match.start));
  const routeTo = isWhole ? routeOf : alongLine;
  return {
    version: VERSION,
    link: location.hash,
    tab: desk.tab.value,
    preferences: desk.preferences.value,
    sgf: writeSgf(isWhole ? study.record : recordOf(line.position, study.record.info)),
    setup: isWhole ? study.record.setup : line.setup,
    route: routeTo(study.here),
    match: keepsMatch ? { ...match.save(), route: routeTo(match.start) } : undefined,
  };
}

function sittingOf({ sgf, setup, route, match }: Session): Sitting {
  const study = new Study({ ...readRecord(sgf), setup });
  const follow = (turns: readonly number[]): Step =>
    turns.reduce((step, index) => step.enter(step.node.children[index]), study.root);
  study.goTo(follow(route));
  return { study, match: match && Match.restore(study, follow(match.route), match) };
}

function routeOf(step: Step): number[] {
  return step.path.flatMap(({ parent, node }) => parent?.node.children.indexOf(node) ?? []);
}

function isSmall(root: RecordNode): boolean {
  const nodes = [root];
  for (const { children } of nodes) if (nodes.push(...children) > MAX_SAVED_NODES) return false;
  return true;
}
