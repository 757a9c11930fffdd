import { expect, test } from 'vitest';
import { Engine } from '../../src/engine/engine.js';
import { nodeAssets } from '../../src/hosts/assets.js';
import { GameTree } from '../../src/record/tree.js';
import { proofTree } from '../../src/web/state/proof-tree.js';
import { fromMoves } from '../support/diagram.js';
import { inProcessThreads } from '../support/in-process.js';

const engine = new Engine(inProcessThreads(nodeAssets), { hash: 4 });

function endsOf({ data, children, game }) {
  expect(children).toHaveLength(data.children.length);
  return children.length === 0 ? [game] : children.flatMap(endsOf);
}

test.each([
  ['a double three', 'freestyle', 'h8 a1 i8 a5 j9 o1 j10 o5'],
  ['a four whose block is forbidden', 'renju', 'f8 i9 g8 j10 h6 k11 h7 a1 m13'],
  ['a tria', 'pente', 'j10 a1 k10 a5 l10 s1'],
  ['a five that must survive', 'boat-pente', 'j10 a1 m10 a5 k10 s1'],
  ['two stones a turn', 'connect6', 'j10 a1 a19 k10 l10 s1 s19 j11 j12 a10 s10'],
])('every line of the proof of %s can be walked to the win', async (_, rule, moves) => {
  const game = fromMoves(rule, moves);
  const { proof } = await engine.solve(game, { mode: 'vct', proof: true, nodes: 200_000 });
  const winners = endsOf(GameTree.open(proofTree(proof)).root).map(({ result }) => result?.winner);
  expect(new Set(winners)).toEqual(new Set([game.toMove]));
});
