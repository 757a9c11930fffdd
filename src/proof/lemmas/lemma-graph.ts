import { isCitation, type Lemma, type Sequel, sequelsOf, turnsOf } from './lemma.js';

/** Which lemmas cite which, in little enough memory for millions. */
export class LemmaGraph {
  /** For each lemma, those in it were none shared, or Infinity if it has a quiet move. */
  readonly sizes: number[] = [];
  /** For each lemma, the most turns that the attacker still needs. */
  readonly turns: number[] = [];
  private readonly cited: number[] = [];
  private readonly starts = [0];

  constructor(lemmas: Iterable<Lemma>) {
    for (const lemma of lemmas) {
      const sequels = sequelsOf(lemma);
      const cited = sequels.filter(isCitation).map((citation) => citation.lemma);
      this.sizes.push(
        isCitation(lemma.otherwise) ? Infinity : cited.reduce((sum, one) => sum + this.sizes[one], 1),
      );
      this.turns.push(this.turnsIn(sequels));
      this.starts.push(this.cited.push(...new Set(cited)));
    }
  }

  turnsIn(sequels: readonly Sequel[]): number {
    return Math.max(...sequels.map((sequel) => turnsOf(sequel, (lemma) => this.turns[lemma])));
  }

  /** Marks the lemmas that these sequels rest on, but for those of at most a given size. */
  below(sequels: readonly Sequel[], leftOutSize = 0): Uint8Array {
    const { sizes, cited, starts } = this;
    const marks = new Uint8Array(sizes.length);
    for (const { lemma } of sequels.filter(isCitation)) marks[lemma] = Number(sizes[lemma] > leftOutSize);
    for (let lemma = marks.length - 1; lemma >= 0; lemma--) {
      if (marks[lemma] === 0) continue;
      for (let at = starts[lemma]; at < starts[lemma + 1]; at++)
        marks[cited[at]] = Number(sizes[cited[at]] > leftOutSize);
    }
    return marks;
  }
}
