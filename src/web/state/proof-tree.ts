import { Game } from '../../game/game.js';
import type { Move } from '../../game/types.js';
import { branchesAfter, playTurn } from '../../proof/lines.js';
import type { Attack, Proof } from '../../proof/proof.js';
import { type GameRecord, type RecordNode, recordOf } from '../../record/record.js';

const EXAMPLE = 'This stands for all the moves that leave the threat unanswered.';

/** A proof as variations. Branches that meet again could make a huge tree, so it unfolds as it is walked. */
export function proofTree({ position, root }: Proof): GameRecord {
  const game = Game.replay(position);
  const record = recordOf({ ...position, setup: game.toSetup(), moves: [] });
  return { ...record, root: { children: [attackNode(game, root)] } };
}

function attackNode(before: Game, attack: Attack): RecordNode {
  const game = playTurn(before, attack.stones);
  const stones = attack.stones.slice(0, game.moveCount - before.moveCount);
  return turnNode(stones, () =>
    [...(game.result ? [] : branchesAfter(game, attack))]
      .filter(({ defence }) => !game.whyIllegal(defence[0]))
      .map(({ defence, answer, isExample }) => {
        const answers = (): RecordNode[] => [attackNode(game.playAll(defence), answer)];
        return turnNode(defence, answers, isExample ? EXAMPLE : undefined);
      }),
  );
}

/** A node for each stone of a turn. `unfold` gives what follows the last. */
function turnNode(
  [move, ...rest]: readonly Move[],
  unfold: () => RecordNode[],
  comment?: string,
): RecordNode {
  let children: RecordNode[] | undefined;
  return {
    move,
    comment,
    get children(): RecordNode[] {
      children ??= rest.length > 0 ? [turnNode(rest, unfold, comment)] : unfold();
      return children;
    },
  };
}
