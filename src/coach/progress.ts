/** The puzzles that a player has tried, and when each comes back. FSRS sets the days. */

import { type Card, createEmptyCard, fsrs, Rating, State } from 'ts-fsrs';
import type { Game } from '../game/game.js';
import type { MistakeKind } from '../review/reasons/explanation.js';
import { MISTAKE_NAMES } from '../review/reasons/words.js';
import type { Grade } from './attempt.js';
import { type Entry, readEntries, writeEntries } from './progress-file.js';
import { type Puzzle, positionKey } from './puzzle.js';

const RATINGS = { clean: Rating.Good, hinted: Rating.Hard, missed: Rating.Again } as const;

/** Without its short steps, FSRS counts in whole days. */
const scheduler = fsrs({ enable_short_term: false });

export class Progress {
  /** By `positionKey`. */
  constructor(private readonly entries: ReadonlyMap<string, Entry> = new Map()) {}

  static read(text: string): Progress {
    return new Progress(new Map(readEntries(text).map((entry) => [positionKey(entry.puzzle.game), entry])));
  }

  write(): string {
    return writeEntries([...this.entries.values()]);
  }

  /** A puzzle is due from the start of its day, by the local clock. The longest overdue comes first. */
  due(now: Date): Puzzle[] {
    return this.byDay.filter((entry) => isDue(entry, now)).map(({ puzzle }) => puzzle);
  }

  /** The position has been tried, and its day has not come. */
  isResting(game: Game, now: Date): boolean {
    const entry = this.entries.get(positionKey(game));
    return entry !== undefined && !isDue(entry, now);
  }

  withTry(puzzle: Puzzle, grade: Grade, now: Date): Progress {
    const key = positionKey(puzzle.game);
    const { card } = scheduler.next(cardOf(this.entries.get(key), now), now, RATINGS[grade]);
    const { due, stability, difficulty, reps: tries, lapses } = card;
    const entry = { puzzle, due, tried: now, stability, difficulty, tries, lapses };
    return new Progress(new Map(this.entries).set(key, entry));
  }

  /** The commonest first. */
  get mistakes(): [kind: MistakeKind, count: number][] {
    const counts = new Map<MistakeKind, number>();
    for (const { puzzle } of this.entries.values())
      counts.set(puzzle.reasonKind, (counts.get(puzzle.reasonKind) ?? 0) + 1);
    return [...counts].sort(([, a], [, b]) => b - a);
  }

  /** What is due, and the kinds of mistake. Nothing before the first try. */
  summarise(now: Date): string[] {
    const [next] = this.byDay;
    if (!next) return [];
    const due = this.due(now).length;
    return [
      due > 0 ? `Due today: ${due} of ${this.entries.size}.` : `Nothing is due until ${dayOf(next.due)}.`,
      `Your mistakes, the commonest first: ${this.mistakes.map(([kind, times]) => `${MISTAKE_NAMES[kind]} (${times})`).join(', ')}.`,
    ];
  }

  private get byDay(): Entry[] {
    return [...this.entries.values()].sort((a, b) => a.due.getTime() - b.due.getTime());
  }
}

function cardOf(entry: Entry | undefined, now: Date): Card {
  if (!entry) return createEmptyCard(now);
  const { due, tried, stability, difficulty, tries: reps, lapses } = entry;
  // FSRS refuses a last try in the future, which a clock that was set back would give it.
  const last_review = tried < now ? tried : now;
  return {
    ...createEmptyCard(now),
    state: State.Review,
    due,
    last_review,
    stability,
    difficulty,
    reps,
    lapses,
  };
}

function isDue({ due }: Entry, now: Date): boolean {
  return dayOf(due) <= dayOf(now);
}

/** Such as `2031-05-09`, by the local clock. */
function dayOf(moment: Date): string {
  const parts = [moment.getFullYear(), moment.getMonth() + 1, moment.getDate()];
  return parts.map((part) => String(part).padStart(2, '0')).join('-');
}
