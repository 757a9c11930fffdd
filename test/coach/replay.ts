/** Checks what a review's JSON says in words against the referee and the verifier. It uses no code of the reasons. */

import assert from 'node:assert/strict';
import type { Engine } from '../../src/engine/engine.js';
import type { Game } from '../../src/game/game.js';
import { formatPoint, parsePoints } from '../../src/game/notation.js';
import { colourName } from '../../src/game/sides.js';
import type { Point } from '../../src/game/types.js';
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

/** The stones that the side which has just played at `point` could take next, between it and another stone. */
function pairsAttackedBy(game: Game, point: string): string[] {
  const again = game.skipTurn();
  const [anchor] = parsePoints(point, game.size);
  return again
    .legalPoints()
    .flatMap((taker) =>
      again
        .play(taker)
        .removed.filter((stone) => again.at(stone) === game.toMove && isBetween(stone, anchor, taker)),
    )
    .map((stone) => formatPoint(stone, game.size));
}

function isBetween({ x, y }: Point, one: Point, other: Point): boolean {
  const [ax, ay, bx, by] = [one.x - x, one.y - y, other.x - x, other.y - y];
  return ax * by === ay * bx && ax * bx + ay * by < 0;
}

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
  async function threatens(from: Game, at: string, shape: string): Promise<boolean> {
    const points = at.split(' ');
    if (points.some((point) => point === 'pass' || !from.allows(point))) return false;
    const next = from.playAll(at);
    if (shape === 'threat to win by force') return hasWin(next.skipTurn(), 'vct');
    if (shape === 'threat to capture') return pairsAttackedBy(next, at).length > 0;
    const made = threatsOf(next, from.toMove).filter(({ stones }) =>
      points.some((one) => stones.includes(one)),
    );
    const [threes, fours] = [3, 4].map(
      (count) => made.filter(({ stones }) => stones.length === count).length,
    );
    const forks: Record<string, boolean> = {
      'four-three': fours > 0 && threes > 0,
      'double four': fours > 1,
      'double three': threes > 1,
    };
    return forks[shape] ?? made.some(({ kind }) => kind === shape);
  }
  async function confirmThreat(from: Game, at: string, shape: string) {
    if (shape === 'threat to win by force') return confirmWin(from.playAll(at).skipTurn());
    assert(await threatens(from, at, shape), `${at} makes no ${shape}`);
    if (shape === 'threat to capture')
      assert(holds(pairsAttackedBy(from.playAll(at), at), reasonStones.join(' ')));
  }
  const hasWin = async (from: Game, mode: 'vcf' | 'vct') =>
    (await engine.solve(from, { mode, nodes: PROOF_NODES })).result === 'win';
  const afterBetter = () =>
    before.playAll(better?.line.slice(0, before.stonesLeft) ?? assert.fail('no better move'));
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
      /^It blocks the (open three|tria) at the wrong (end|point)(?:, and|: the block at (\w+))/,
      (kind, place, block = better?.move ?? '') => {
        const three = reasonStones.join(' ');
        assert(hasThreat(before, other, kind, three) && !hasThreat(after, other, kind, three));
        assert(block === better?.move && !hasThreat(afterBetter(), other, kind, three));
        const [played, advised, ...stones] = parsePoints(`${turn[0]} ${block} ${three}`, game.size);
        assert.equal(
          stones.every((stone) => isBetween(stone, played, advised)),
          place === 'end',
        );
      },
    ],
    [/^It allows a (four-three|double \w+) at (\w+)/, (fork, at) => confirmThreat(after, at, fork)],
    [
      /^It hands \w+ the initiative: (.+) makes? an? (.+)\.$/,
      async (at, shape) => {
        await confirmThreat(after, at, shape);
        assert(!(await threatens(afterBetter(), at, shape)), 'the better move allows it too');
      },
    ],
    [
      /^It misses an attack: (.+) makes? an? (.+)\.$/,
      async (at, shape) => {
        await confirmThreat(before, at, shape);
        assert(!(await threatens(before, turn.join(' '), shape)), 'the move makes one too');
      },
    ],
    [
      /^It leaves the \w+ (.+) to be taken at (\w+)/,
      (stones, at) => assert(holds(removedBy(after, at), stones)),
    ],
    [
      /^It wastes an? (four|open three|tria): \w+ blocks at (\w+\d(?: \w+\d)?)/,
      async (kind, at) => {
        const stones = reasonStones.join(' ');
        const reply = refutation.slice(0, after.stonesLeft);
        assert(turn.some((stone) => holds(reasonStones, stone)) && hasThreat(after, side, kind, stones));
        assert(holds(reply, at) && !hasThreat(after.playAll(at), side, kind, stones));
        assert(!hasThreat(afterBetter(), side, kind, stones), 'the better move makes it too');
        assert(!(await hasWin(after.playAll(reply), kind === 'four' ? 'vcf' : 'vct')), 'a win follows');
      },
    ],
    [
      /^It makes the (.+) at the wrong point: making it at (.+) is better\.$/,
      (kind, at) => {
        const kept = reasonStones.filter((stone) => before.at(stone));
        const rival = threatsOf(afterBetter(), side).find(
          (threat) => threat.kind === kind && holds(threat.stones, at),
        );
        assert(hasThreat(after, side, kind, reasonStones.join(' ')) && !holds(turn, at));
        assert(
          kept.length < reasonStones.length &&
            kept.filter((stone) => rival?.stones.includes(stone)).length > 1,
        );
      },
    ],
    [
      /^It ignores the open two (\w+ \w+), which \w+ can make into an? (open three|tria) at (\w+)\.$/,
      (two, kind, at) => {
        const makesThree = (from: Game, point: string) =>
          from.allows(point) && hasThreat(from.play(point), other, kind, `${two} ${point}`);
        const stopped = afterBetter();
        assert(refutation.includes(at) && makesThree(after, at));
        assert(!stopped.legalPoints().some((point) => makesThree(stopped, formatPoint(point, game.size))));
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
