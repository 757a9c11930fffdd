/** Checks what a review's JSON says in words against the referee and the verifier. It uses no code of the reasons. */

import assert from 'node:assert/strict';
import type { Engine } from '../../src/engine/engine.js';
import type { Game } from '../../src/game/game.js';
import { formatPoint, parsePoints } from '../../src/game/notation.js';
import { colourName } from '../../src/game/sides.js';
import { judge } from '../../src/game/verdict.js';
import { verifyAttack } from '../../src/proof/verify.js';
import type { NamedReview } from '../../src/review/model.js';

const PROOF_NODES = 3_000_000;
const NUMBERS = 'one two three four five six seven eight nine ten'.split(' ');
const NO_TACTIC = /^No tactic was found|did not confirm|^It scores fewer points/;

const threatsOf = (game: Game, side: string) => judge(game).threats.filter((threat) => threat.side === side);
const holds = (stones: readonly string[], some: string) =>
  some.split(' ').every((one) => stones.includes(one));
const removedBy = (game: Game, point: string) =>
  game.play(point).removed.map((stone) => formatPoint(stone, game.size));

/** Whether the reason names a tactic. It throws if the tactic is not there. */
export async function confirmReason(engine: Engine, game: Game, move: NamedReview['moves'][number]) {
  const { number, side, turn, reason = '', refutation = [], reasonStones = [], better } = move;
  let before = game;
  while (before.previous && before.moveCount >= number) before = before.previous;
  const after = before.playAll(turn);
  const other = side === 'first' ? 'second' : 'first';
  const end = after.playAll(refutation);
  assert(reasonStones.every((stone) => after.at(stone)));
  assert(after.result || refutation.length > 0, 'there is no refutation');
  if (NO_TACTIC.test(reason)) return false;

  /** The solver takes no `only` in Connect6, so there the first stone is played for it. */
  async function confirmWin(from: Game, start = '') {
    const [first] = parsePoints(start, from.size);
    if (first && from.play(first).result?.winner === from.toMove) return;
    const position = first && from.stonesLeft > 1 ? from.play(first) : from;
    const only = first && from.rule.stonesPerTurn === 1 ? [first] : undefined;
    const { proof } = await engine.solve(position, { mode: 'vct', nodes: PROOF_NODES, proof: true, only });
    assert(proof && verifyAttack(position, proof.root).valid, `no proof starts at ${start}`);
  }
  const hasThreat = (at: Game, owner: string, kind: string, stones = '') =>
    threatsOf(at, owner).some((threat) => threat.kind === kind && (!stones || holds(threat.stones, stones)));
  async function confirmThreat(from: Game, at: string, shape: string) {
    const next = from.playAll(at);
    if (shape === 'threat to win by force') return confirmWin(next.skipTurn());
    if (shape === 'threat to capture') {
      const again = next.skipTurn();
      const takes = again.legalPoints().flatMap((point) => removedBy(again, formatPoint(point, game.size)));
      return assert(takes.length > 1 && reasonStones.every((stone) => takes.includes(stone)));
    }
    const made = threatsOf(next, from.toMove).filter(({ stones }) =>
      at.split(' ').some((one) => stones.includes(one)),
    );
    const [threes, fours] = [3, 4].map(
      (count) => made.filter(({ stones }) => stones.length === count).length,
    );
    const forks: Record<string, unknown> = {
      'four-three': fours && threes,
      'double four': fours > 1,
      'double three': threes > 1,
    };
    assert(forks[shape] ?? made.some(({ kind }) => kind === shape));
  }
  const turnsOf = (word: string) => NUMBERS.indexOf(word) + 1 || Number(word);

  const claims: [RegExp, (...words: string[]) => unknown][] = [
    [/^It makes a forbidden (.+), which loses/, (ban) => assert.equal(before.ban(turn[0]), ban)],
    [/^It ends the game/, () => assert.equal(after.result?.winner, other)],
    [/^It misses a win in \w+, (?:starting )?at (.+)\.$/, (start) => confirmWin(before, start)],
    [
      /only block, (\w+), makes an? (.+)\.$/,
      (point, ban) => {
        const cornered = after.playAll(refutation.slice(0, end.result?.reason === 'forbidden' ? -1 : -2));
        assert.equal(cornered.ban(point), ban);
        assert.equal(cornered.skipTurn().play(point).result?.winner, other);
      },
    ],
    [
      /^It ignores the (open four|four|five|tessera) (.+), and \w+ wins at (.+)\.$/,
      (kind, stones, at) => {
        assert(hasThreat(before, other, kind, stones));
        assert.equal(after.playAll(at).result?.winner, other);
      },
    ],
    [
      /^It ignores the (open three|tria) (.+), which \w+ extends at (\w+)/,
      (kind, stones, at) => {
        assert(hasThreat(before, other, kind, stones));
        assert(
          hasThreat(after.play(at), other, kind === 'tria' ? 'tessera' : 'open four', `${stones} ${at}`),
        );
      },
    ],
    [
      /^It blocks the (open three|tria) at the wrong/,
      (kind) => {
        const three = reasonStones.join(' ');
        assert(hasThreat(before, other, kind, three) && !hasThreat(after, other, kind, three));
        assert(better && !hasThreat(before.play(better.move), other, kind, three));
      },
    ],
    [/^It allows a (four-three|double \w+) at (\w+)/, (fork, at) => confirmThreat(after, at, fork)],
    [/^It hands \w+ the initiative: (.+) makes? an? (.+)\.$/, (at, shape) => confirmThreat(after, at, shape)],
    [/^It misses an attack: (.+) makes? an? (.+)\.$/, (at, shape) => confirmThreat(before, at, shape)],
    [
      /^It leaves the \w+ (.+) to be taken at (\w+)/,
      (stones, at) => assert(holds(removedBy(after, at), stones)),
    ],
    [
      /^It wastes a four: \w+ blocks at (\w+)/,
      (at) => {
        const four = reasonStones.join(' ');
        assert(holds(reasonStones, turn[0]) && hasThreat(after, side, 'four', four));
        assert(!hasThreat(after.play(at), side, 'four', four));
      },
    ],
    [
      /^It allows \w+ a win in (\w+), (?:starting )?at (.+)\.$/,
      (count, start) => {
        assert(refutation.join(' ').startsWith(start));
        const own = refutation.filter(
          (_, index) => after.playAll(refutation.slice(0, index)).toMove === other,
        );
        const isOwnLast = end.previous?.toMove === other;
        assert.equal(Math.ceil(own.length / game.rule.stonesPerTurn) + Number(!isOwnLast), turnsOf(count));
      },
    ],
    [/^It misses taking the \w+ (.+) at (\w+)/, (stones, at) => assert(holds(removedBy(before, at), stones))],
  ];
  const claim = claims.find(([pattern]) => pattern.test(reason));
  assert(claim, 'the sentence is unknown');
  await claim[1](...(claim[0].exec(reason) ?? []).slice(1));
  if (/wins by force|to win\.$|^It allows|force a forbidden/.test(reason)) {
    assert(!reason.includes(`${colourName(game.rule, side)} wins`));
    assert.equal(end.result?.winner, other);
    await confirmWin(after, refutation[0]);
  }
  return true;
}
