/** Each kind of win straight from its definition, on the referee, with every move tried for both sides. */

import type { Game } from '../../src/game/game.js';
import { whyIllegal } from '../../src/game/legality.js';
import { makesWinningRow } from '../../src/game/rows.js';
import { afterPass, afterStone, type State, stateFrom } from '../../src/game/state.js';
import type { SolveMode } from '../../src/solver/types.js';

/** Whether the side to move wins within so many turns. */
export function exhaustiveSearch(game: Game) {
  const { rule, toMove: attacker } = game;
  const won = (state: State) => state.result?.winner === attacker;
  const skip = (state: State) => ({ ...afterPass(state, false), stonesLeft: rule.stonesPerTurn });
  const keyOf = ({ grid, captured, toMove, stonesLeft }: State) =>
    `${String.fromCharCode(...grid.cells)}${toMove}${stonesLeft} ${captured.first} ${captured.second}`;

  function remembered<T>(answer: (state: State, turns: number) => T) {
    const known = new Map<string, T>();
    return (state: State, turns = 0) => {
      const key = `${keyOf(state)} ${turns}`;
      if (!known.has(key)) known.set(key, answer(state, turns));
      return known.get(key) as T;
    };
  }

  function* afterStones(state: State, from = 0) {
    const { cells, size } = state.grid;
    for (let index = cells.indexOf(0, from); index >= 0; index = cells.indexOf(0, index + 1)) {
      const point = { x: index % size.width, y: Math.floor(index / size.width) };
      if (!whyIllegal(rule, state, point)) yield { index, next: afterStone(rule, state, point) };
    }
  }

  function afterTurns(state: State, from = 0): State[] {
    return [...afterStones(state, from)].flatMap(({ index, next }) =>
      next.result || next.toMove !== state.toMove ? [next] : afterTurns(next, index),
    );
  }

  const winsAtOnce = remembered((state) => afterTurns(state).some(won));

  const makesFive = ({ grid }: State) =>
    grid.cells.some(
      (content, index) =>
        content === 0 &&
        makesWinningRow(
          grid,
          rule,
          { x: index % grid.size.width, y: Math.floor(index / grid.size.width) },
          attacker,
        ),
    );

  const threatensAtOnce = (state: State) => {
    if (rule.stonesPerTurn === 1) return state.fiveToBreak || winsAtOnce(skip(state));
    return winsAtOnce(skip(state)) && [...afterStones(state)].every(({ next }) => winsAtOnce(skip(next)));
  };

  const winsBy = (isThreat: (state: State, turns: number) => boolean) => {
    const wins = remembered((state, turns): boolean => {
      if (winsAtOnce(state)) return true;
      if (turns === 1) return false;
      return afterTurns(state).some((next) => {
        if (next.result || !isThreat(next, turns - 1)) return false;
        const defences = afterTurns(next);
        if (defences.length === 0 || defences.some((end) => end.result && !won(end))) return false;
        return defences.every((end) => won(end) || wins(end, turns - 1));
      });
    });
    return wins;
  };

  const vcf = winsBy(threatensAtOnce);
  const vct =
    rule.stonesPerTurn === 2 ? vcf : winsBy((state, turns) => state.fiveToBreak || vcf(skip(state), turns));

  /** The reply that last refuted an attack is tried first, which saves time and changes no answer. */
  let refutation = 0;
  const any = remembered((state, turns): boolean => {
    if (turns === 1) return rule.captures ? winsAtOnce(state) : makesFive(state);
    if (any(state, 1)) return true;
    const loses = (end: State) => (end.result ? won(end) : any(end, turns - 1));
    for (const { next } of afterStones(state)) {
      if (next.result || (rule.passes && !loses(skip(next)))) continue;
      const [likely] = afterStones(next, refutation);
      if (likely && !loses(likely.next)) continue;
      const replies = [...afterStones(next)];
      const saving = replies.find((reply) => !loses(reply.next));
      if (replies.length > 0 && !saving) return true;
      refutation = saving?.index ?? 0;
    }
    return false;
  });

  const start = stateFrom(rule, game.size, game.toSetup());
  return (mode: SolveMode, turns = Number.POSITIVE_INFINITY) => ({ vcf, vct, any })[mode](start, turns);
}
