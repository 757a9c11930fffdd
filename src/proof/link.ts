/** Joins the parts of a proof into one tree, which can be walked. */

import { InputError } from '../game/errors.js';
import { Game } from '../game/game.js';
import { afterPass, type State } from '../game/state.js';
import type { Move, Point, Position } from '../game/types.js';
import { type Orientation, placementOf } from './orientation.js';
import { type Attack, attacksIn, EARLIER_PART, type Part, type Proof, turnsIn } from './proof.js';
import { afterMove, everyMove, stateOf } from './states.js';

/** It does not ask whether the parts prove anything. */
export function linkParts(position: Position, parts: Iterable<Part>): Proof {
  const game = Game.replay(position);
  const { rule } = game;
  const start = stateOf(game);
  /** For each position, its win in every orientation that has been asked for, the part's own first. */
  const wins = new Map<string, Map<Orientation, Attack>>();
  const play = (state: State, move: Move): State => afterMove(rule, state, move);

  function winIn(state: State): Attack | undefined {
    const { key, orientation } = placementOf(state);
    const images = wins.get(key);
    if (!images) return undefined;
    const [[written, attack]] = images;
    const image =
      images.get(orientation) ??
      turned(attack, (point) => orientation.fromStandard(written.toStandard(point)));
    images.set(orientation, image);
    return image;
  }

  function withCitations(before: State, { stones }: Attack): Attack {
    const state = play(before, stones[0]);
    const replies = everyMove(rule, state).flatMap((move) => {
      const answer = move !== 'pass' && winIn(play(state, move));
      return answer ? [{ stones: [move], answer }] : [];
    });
    replies.sort((a, b) => turnsIn(b.answer) - turnsIn(a.answer));
    return { stones, threats: [], replies, otherwise: winIn(afterPass(state, false)) };
  }

  for (const { line, root } of parts) {
    const state = line.reduce(play, start);
    const { key, orientation } = placementOf(state);
    wins.set(
      key,
      new Map([[orientation, root.otherwise === EARLIER_PART ? withCitations(state, root) : root]]),
    );
  }
  const root = winIn(start);
  if (!root) throw new InputError('no part proves the start');
  return { position, root };
}

function turned(root: Attack, turn: (point: Point) => Point): Attack {
  const images = new Map<Attack, Attack>();
  const imageOf = (attack: Attack): Attack => images.get(attack) as Attack;
  for (const attack of attacksIn(root).reverse()) {
    images.set(attack, {
      stones: attack.stones.map(turn),
      threats: attack.threats.map(imageOf),
      replies: attack.replies.map(({ stones, answer }) => ({
        stones: stones.map(turn),
        answer: imageOf(answer),
      })),
      otherwise: attack.otherwise && imageOf(attack.otherwise),
    });
  }
  return imageOf(root);
}
