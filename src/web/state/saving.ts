import { FORMATS, type Format, WRITABLE_FORMATS, type WritableFormat } from '../../formats/table.js';
import { asPlayed } from '../../play/game-tree.js';
import type { GameRecord } from '../../record/record.js';
import type { AppState } from './app-state.js';
import { type Download, gameFile, remarkOn } from './files.js';
import { amended, type FileChoice } from './open-game.js';
import type { Reviewing } from './reviewing.js';
import type { Solving } from './solving.js';

export interface SaveOptions {
  readonly stem?: string;
  /** Only SGF has a place for it. */
  readonly withReview?: boolean;
}

const ENDING = /\.\w+$/;

/** One game of a collection gets a name of its own, so that it is not saved over the others. */
export function fileChoiceOf(name: string, format: Format, number?: number): FileChoice | undefined {
  if (!ENDING.test(name)) return undefined;
  const stem = name.replace(ENDING, number ? `-${number}` : '');
  return { stem, format: WRITABLE_FORMATS.find((each) => each === format) };
}

/** What was typed as a name, less an ending such as the format will bring. */
export function stemOf(typed: string): string {
  const name = typed.trim();
  const endings = ['svg', ...WRITABLE_FORMATS.flatMap((format) => FORMATS[format].endings)];
  const hasEnding = endings.some((ending) => name.toLowerCase().endsWith(`.${ending}`));
  return (hasEnding ? name.replace(ENDING, '') : name) || 'game';
}

/** What the board shows, as a file. In a proof that is the proof. */
export class Saving {
  constructor(
    private readonly state: AppState,
    private readonly solve: Solving,
    private readonly review: Reviewing,
  ) {}

  get isOfProof(): boolean {
    return this.state.tab.value === 'solve' && this.solve.isInProof;
  }

  get offered(): Required<FileChoice> {
    const file = this.isOfProof ? { stem: 'proof' } : this.state.current.value.file;
    return { stem: file?.stem ?? 'game', format: file?.format ?? 'sgf' };
  }

  /** What a file of the game would lack. */
  remarkOn(format: WritableFormat): string {
    if (this.isOfProof) return '';
    const lacksReview = format !== 'sgf' && this.review.hasGrades;
    return [remarkOn(this.record(false), format), lacksReview && 'Only SGF keeps the review.']
      .filter(Boolean)
      .join(' ');
  }

  async file(format: WritableFormat, options: SaveOptions = {}): Promise<Download> {
    const { stem = this.offered.stem, withReview = true } = options;
    const proof = this.isOfProof && this.solve.proof.value;
    const record = proof
      ? (await import('../../formats/proof-record.js')).recordOfProof(proof)
      : this.record(withReview && format === 'sgf');
    return gameFile(record, format, stem, this.state.coords);
  }

  /** The next Save offers the same. */
  remember(file: FileChoice): void {
    const { current } = this.state;
    const { stem, format } = this.offered;
    const isNew = file.stem !== stem || file.format !== format;
    if (isNew && !this.isOfProof) current.value = amended(current.value, { file });
  }

  private record(withReview: boolean): GameRecord {
    const { tree, live } = this.state;
    const played = live ? asPlayed(tree, live) : tree;
    return (withReview ? this.review.writtenInto(played) : played).record;
  }
}
