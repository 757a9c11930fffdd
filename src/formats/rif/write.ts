import { InputError } from '../../game/errors.js';
import { formatMoves, formatSize } from '../../game/notation.js';
import { RENJU } from '../../game/rules.js';
import { type GameRecord, mainMoves } from '../../record/record.js';
import { formatSwaps } from '../facts.js';
import { otherFacts } from '../parts.js';
import { escapeMarkup } from '../printable.js';
import { type Attributes, BLACK_SCORES, CATEGORY, usualOpeningStones } from './layout.js';

/** A file in RenjuNet's layout, which takes games one by one. They have no setup. */
export class RifDatabase {
  private readonly rules = new Table('rule');
  private readonly players = new Table('player');
  private readonly tournaments = new Table('tournament');
  private readonly games: string[] = [];

  add(record: GameRecord): void {
    const { size, root } = record;
    if (formatSize(size) !== formatSize(RENJU.size))
      throw new InputError(`RIF holds only 15x15 games, and this one is ${formatSize(size)}: use sgf`);
    const comment = root.comment?.split('\n').map(escapeMarkup).join('\n');
    this.games.push(
      `<game${attributesOf(this.rowOf(record))}>`,
      `<move>${formatMoves(mainMoves(record), size)}</move>${comment ? `\n<info>${comment}</info>` : ''}\n</game>`,
    );
  }

  text(): string {
    const tables = [this.rules, this.players, this.tournaments].map((table) => table.text());
    const body = [...tables, '<games>', this.games.join('\n'), '</games>'].join('\n');
    return `<?xml version="1.0" encoding="UTF-8"?>\n<database version="1.0">\n${body}\n</database>\n`;
  }

  private rowOf({ rule, size, info }: GameRecord): Attributes {
    const { players, result, tags = {}, offers = [], openingStones = 0 } = info;
    const facts: Attributes = Object.fromEntries(
      otherFacts(info).map(([name, value]) => [attributeName(name), value]),
    );
    return {
      id: String(this.games.length / 2 + 1),
      ...facts,
      tournament: this.tournaments.idOf({ name: tags.EV, start: tags.DT }),
      round: tags.RO,
      rule: this.rules.idOf({ name: rule.name, category: rule.renjuBans ? CATEGORY.renju : CATEGORY.gomoku }),
      black: this.playerId(players?.first),
      white: this.playerId(players?.second),
      bresult: BLACK_SCORES.find(([winner]) => winner === result?.winner)?.[1].toString(),
      alt: formatMoves(offers, size) || (facts.alt ?? ''),
      swap: formatSwaps(info.swaps) || (facts.swap ?? ''),
      offercount: info.offerCount?.toString(),
      openingstones: openingStones === usualOpeningStones(rule) ? undefined : String(openingStones),
    };
  }

  private playerId(fullName = ''): string | undefined {
    const cut = fullName.lastIndexOf(' ');
    return this.players.idOf({ name: fullName.slice(0, Math.max(cut, 0)), surname: fullName.slice(cut + 1) });
  }
}

/** Rows that games name by their ids. */
class Table {
  private readonly ids = new Map<string, number>();

  constructor(private readonly element: string) {}

  /** An empty row has none. */
  idOf(row: Attributes): string | undefined {
    if (!Object.values(row).some(Boolean)) return undefined;
    const attributes = attributesOf(row);
    if (!this.ids.has(attributes)) this.ids.set(attributes, this.ids.size + 1);
    return String(this.ids.get(attributes));
  }

  text(): string {
    const rows = Array.from(this.ids, ([attributes, id]) => `<${this.element} id="${id}"${attributes} />\n`);
    return `<${this.element}s>\n${rows.join('')}</${this.element}s>`;
  }
}

function attributesOf(row: Attributes): string {
  const written = Object.entries(row).map(([name, value]) =>
    value === undefined ? '' : ` ${name}="${escapeMarkup(value)}"`,
  );
  return written.join('');
}

function attributeName(name: string): string {
  return name.toLowerCase().replace(/^(?![a-z_])|[^a-z\d]/g, '_');
}
