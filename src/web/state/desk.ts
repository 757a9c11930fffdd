import { batch, type Signal, signal } from '@preact/signals';
import type { Engine } from '../../engine/engine.js';
import { Game } from '../../game/game.js';
import type { Coords } from '../../game/notation.js';
import { FREESTYLE } from '../../game/rules.js';
import type { Standing } from '../../game/scoring.js';
import { recordOf } from '../../record/record.js';
import { Match, type MatchSettings } from './match.js';
import { Notices } from './notices.js';
import { DEFAULT_PREFERENCES, type Preferences } from './preferences.js';
import { Study } from './study.js';
import { Thinker } from './thinker.js';

export const TABS = ['play', 'analyse', 'solve', 'review', 'edit'] as const;

export type Tab = (typeof TABS)[number];

/** A study, and the match that is being played in it. */
export interface Sitting {
  readonly study: Study;
  readonly match?: Match;
}

/** What every tab shares: the game in hand, the engine, the preferences and the messages. */
export class Desk {
  readonly tab = signal<Tab>('play');
  readonly preferences = signal(DEFAULT_PREFERENCES);
  readonly notices = new Notices();
  readonly thinker: Thinker;
  readonly sitting: Signal<Sitting> = signal({ study: Study.of(Game.start(FREESTYLE)) });
  /** What the last new game, file, link or edit took the place of. */
  readonly replaced = signal<Sitting | undefined>(undefined);

  constructor(engine: Engine) {
    this.thinker = new Thinker(engine, this.notices);
  }

  get study(): Study {
    return this.sitting.value.study;
  }

  get match(): Match | undefined {
    return this.sitting.value.match;
  }

  get game(): Game {
    return this.study.here.game;
  }

  get coords(): Coords {
    return this.preferences.value.coords;
  }

  prefer(changes: Partial<Preferences>): void {
    this.preferences.value = { ...this.preferences.value, ...changes };
  }

  openTab(tab: Tab): void {
    if (tab === this.tab.value) return;
    this.thinker.stop();
    batch(() => {
      this.tab.value = tab;
      if (tab === 'play') this.match?.resume();
    });
  }

  sit(sitting: Sitting, tab: Tab): void {
    this.thinker.stop();
    batch(() => {
      const { study } = this;
      if (study !== sitting.study && study.root.node.children.length > 0)
        this.replaced.value = this.sitting.value;
      this.sitting.value = sitting;
      this.tab.value = tab;
      if (tab === 'play') sitting.match?.resume();
    });
  }

  bringBack(): void {
    const sitting = this.replaced.value;
    if (!sitting) return;
    this.replaced.value = undefined;
    this.sit(sitting, sitting.match ? 'play' : 'analyse');
  }

  /** From the position shown, or else from `game` in a new study. */
  startMatch(settings: MatchSettings, standing: Standing, game?: Game): void {
    const study = game ? new Study(recordOf(game.position)) : this.study;
    this.sit({ study, match: new Match(study, study.here, settings, standing) }, 'play');
  }

  /** Deleting a move of the match ends the match. */
  deleteMove(): void {
    const { study, match } = this;
    batch(() => {
      if (match?.head.path.includes(study.here)) this.sitting.value = { study };
      study.deleteHere();
    });
  }
}
