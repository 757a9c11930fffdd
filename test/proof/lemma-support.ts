import { prove } from '../../src/engine/proving/prove.js';
import { fileInMemory } from '../../src/engine/solving/long-proof/journal.js';
import type { Game } from '../../src/game/game.js';
import { pointOf } from '../../src/game/geometry.js';
import { makesWinningRow } from '../../src/game/rows.js';
import { afterStone, type State } from '../../src/game/state.js';
import { inverse, symmetriesOf, transform } from '../../src/game/symmetry.js';
import type { Side } from '../../src/game/types.js';
import { nodeAssets } from '../../src/hosts/assets.js';
import { isCitation, type Lemma, type Sequel } from '../../src/proof/lemmas/lemma.js';
import { stateOf } from '../../src/proof/states.js';

export function proveInMemory(game: Game, nodes: number) {
  return prove(game, nodeAssets, { stateFile: fileInMemory(), nodes });
}

/** Follows a sequel on the referee against every reply. It knows nothing of zones or of rows. */
export function winsOnReferee(game: Game, first: Sequel, lemmas: readonly Lemma[]): boolean {
  const { rule, size, toMove: attacker } = game;
  type Turn = (cell: number) => number;
  /** A failure ends the whole walk, so what was met before has held. */
  const followed = new Set<string>();
  const play = (state: State, cell: number) =>
    state.grid.cells[cell] === 0 ? afterStone(rule, state, pointOf(size, cell)) : undefined;

  function follow(before: State, sequel: Sequel, turn: Turn, pairs: number[][]): boolean {
    const state = play(before, turn(isCitation(sequel) ? sequel.cell : sequel[0]));
    if (!state || state.result) return state?.result?.winner === attacker;
    if (!isCitation(sequel)) return sequel.length > 1 && winsByFours(state, sequel.slice(1), turn);
    const back = inverse(symmetriesOf(size)[sequel.symmetry]);
    const inner: Turn = (cell) => {
      const { x, y } = transform(pointOf(size, cell), back, size);
      return turn(y * size.width + x);
    };
    const added = sequel.pairs.flatMap((cell, at) =>
      at % 2 ? [] : [[turn(cell), turn(sequel.pairs[at + 1])]],
    );
    const usable = [...pairs, ...added].filter((pair) => pair.every((cell) => state.grid.cells[cell] === 0));
    return holds(state, lemmas[sequel.lemma], inner, usable);
  }

  /** Any reply but the block loses to the five, unless it makes one. */
  function winsByFours(state: State, [block, ...rest]: readonly number[], turn: Turn): boolean {
    const makesFive = (cell: number, side: Side) =>
      state.grid.cells[cell] === 0 && makesWinningRow(state.grid, rule, pointOf(size, cell), side);
    if (
      !makesFive(turn(block), attacker) ||
      state.grid.cells.some((_, cell) => makesFive(cell, state.toMove))
    )
      return false;
    return follow(play(state, turn(block)) as State, rest, turn, []);
  }

  function holds(state: State, lemma: Lemma, turn: Turn, pairs: number[][]): boolean {
    const key = `${lemmas.indexOf(lemma)} ${turn(0)} ${turn(1)} ${pairs} ${state.grid.cells.join('')}`;
    if (followed.has(key)) return true;
    followed.add(key);
    const listed = new Map(lemma.replies.map(({ cell, sequel }) => [turn(cell), sequel]));
    return state.grid.cells.every((_, cell) => {
      const next = play(state, cell);
      if (!next || next.result) return !next;
      const partner = pairs.find((pair) => pair.includes(cell))?.find((other) => other !== cell);
      if (partner === undefined) return follow(next, listed.get(cell) ?? lemma.otherwise, turn, pairs);
      const answered = play(next, partner);
      if (!answered || answered.result) return answered?.result?.winner === attacker;
      return holds(
        answered,
        lemma,
        turn,
        pairs.filter((pair) => !pair.includes(cell)),
      );
    });
  }

  return follow(stateOf(game), first, (cell) => cell, []);
}
