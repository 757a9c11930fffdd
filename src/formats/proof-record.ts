/** A proof as a game with variations, which SGF editors can show, and back. */

import { InputError } from '../game/errors.js';
import { Game } from '../game/game.js';
import { colourName } from '../game/sides.js';
import type { Move, Point } from '../game/types.js';
import { branchesAfter, playTurn } from '../proof/lines.js';
import {
  type Attack,
  hasQuietMove,
  MAX_THREATS,
  MAX_TURNS_IN_A_LINE,
  type Proof,
  type Reply,
} from '../proof/proof.js';
import { addLine, type DraftNode, emptyRecord } from '../record/draft.js';
import type { GameRecord, RecordNode } from '../record/record.js';

/** Variations cannot share their branches, so they can be far more than the proof's attacks. */
const MAX_VARIATION_TURNS = 200_000;

// These comments are part of the format: they say where the proof starts, and which answers are threats.
const START = /Tessera proof, version [12]\./;
const EXAMPLE = 'Any other move';
const SHARED_LINE = 'Every move that is not listed';

export function recordOfProof({ position, root }: Proof): GameRecord {
  const start = Game.replay(position);
  const record = { ...emptyRecord(position), setup: position.setup };
  let turns = 0;

  function addAttack(parent: DraftNode, before: Game, attack: Attack): void {
    if (++turns > MAX_VARIATION_TURNS)
      throw new InputError('the proof has too many lines for SGF; give it a name that ends in .json');
    const game = playTurn(before, attack.stones);
    const node = addTurn(parent, attack.stones.slice(0, game.moveCount - before.moveCount));
    if (game.result) return;
    for (const { defence, answer, isExample } of branchesAfter(game, attack)) {
      const branch = addTurn(node, defence);
      if (answer === attack.otherwise && isExample) branch.comment = `${SHARED_LINE} loses to this line.`;
      else if (isExample) branch.comment = `${EXAMPLE} loses to one of the lines with this comment.`;
      addAttack(branch, defence[0] === 'pass' ? game.skipTurn() : game.playAll(defence), answer);
    }
  }

  const node = addTurn(record.root, position.moves);
  node.comment = `Tessera proof, version ${hasQuietMove(root) ? 2 : 1}. ${colourName(start.rule, start.toMove)} wins by force from here.`;
  addAttack(node, start, root);
  return record;
}

/** Reads the tree, without asking whether it proves anything. */
export function proofOfRecord({ rule, size, setup, root }: GameRecord): Proof {
  const moves: Move[] = [];
  let start = root;
  while (!START.test(start.comment ?? '')) {
    if (start.children.length === 0)
      throw new InputError('not a proof file: no comment says "Tessera proof, version 1." or 2');
    start = start.children[0];
    moves.push(moveOf(start));
  }
  const position = { rule, size, setup, moves };

  function attackAfter(parent: RecordNode, stones: number, turn: number): Attack {
    if (turn > MAX_TURNS_IN_A_LINE)
      throw new InputError(`a line is longer than the limit of ${MAX_TURNS_IN_A_LINE} attacks`);
    if (parent.children.length === 0) throw new InputError('a line stops before the game is won');
    const played = turnFrom(parent.children[0], stones);
    const threats: Attack[] = [];
    const replies: Reply[] = [];
    let otherwise: Attack | undefined;
    for (const child of played[played.length - 1].children) {
      const defence = turnFrom(child, child.move === 'pass' ? 1 : rule.stonesPerTurn);
      const last = defence[defence.length - 1];
      const answer = attackAfter(last, rule.stonesPerTurn, turn + 1);
      if (last.comment?.includes(EXAMPLE)) threats.push(answer);
      else if (last.comment?.includes(SHARED_LINE)) otherwise = answer;
      else replies.push({ stones: defence.map(stoneOf), answer });
    }
    if (threats.length > MAX_THREATS) throw new InputError(`more than the limit of ${MAX_THREATS} threats`);
    return { stones: played.map(stoneOf), threats, replies, otherwise };
  }

  return { position, root: attackAfter(start, Game.replay(position).stonesLeft, 1) };
}

function addTurn(parent: DraftNode, moves: readonly Move[]): DraftNode {
  return addLine(parent, moves).at(-1) ?? parent;
}

function turnFrom(first: RecordNode, stones: number): RecordNode[] {
  return [first, ...first.children.slice(0, stones - 1)];
}

function moveOf({ move }: RecordNode): Move {
  if (!move) throw new InputError('a proof cannot set stones by hand between its moves');
  return move;
}

function stoneOf(node: RecordNode): Point {
  const move = moveOf(node);
  if (move === 'pass') throw new InputError('a proof has a pass only in place of "any other move"');
  return move;
}
