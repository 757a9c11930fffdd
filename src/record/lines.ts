/** Picking, ordering and cutting a record's lines. A change copies the nodes on its way and shares the rest. */

import { InputError } from '../game/errors.js';
import { samePoint } from '../game/geometry.js';
import { type Coords, formatMove } from '../game/notation.js';
import type { Move } from '../game/types.js';
import { type GameRecord, mainLine, type RecordNode, type Route } from './record.js';

export function sameMove(one: Move | undefined, other: Move): boolean {
  return one === other || (typeof one === 'object' && other !== 'pass' && samePoint(one, other));
}

/** The record with another node at the end of the route. */
export function changeAt(
  record: GameRecord,
  route: Route,
  change: (node: RecordNode) => RecordNode,
): GameRecord {
  const nodes = nodesAlong(record, route);
  const root = route.reduceRight(
    (child, index, depth) => ({ ...nodes[depth], children: nodes[depth].children.with(index, child) }),
    change(nodes[route.length]),
  );
  return { ...record, root };
}

/** The record with the route as the start of its main line. */
export function promote(record: GameRecord, route: Route): GameRecord {
  const nodes = nodesAlong(record, route);
  const root = route.reduceRight(
    (child, index, depth) => ({
      ...nodes[depth],
      children: [child, ...nodes[depth].children.toSpliced(index, 1)],
    }),
    nodes[route.length],
  );
  return { ...record, root };
}

/** The record as far as move `count` of its main line. */
export function cutAfter(record: GameRecord, count: number): GameRecord {
  const depths = [0, ...mainLine(record).flatMap(({ move }, index) => (move ? index + 1 : []))];
  const last = depths.length - 1;
  if (count > last) throw new InputError(`there is no move ${count}: the game has ${last}`);
  if (count === last) return record;
  const route = Array<number>(depths[count]).fill(0);
  return withoutResult(changeAt(record, route, (node) => ({ ...node, children: [] })));
}

/** A result is that of the line that was played, and of no other. */
export function withoutResult(record: GameRecord): GameRecord {
  return { ...record, info: { ...record.info, result: undefined } };
}

/** The route to the end of line `number`, counted in the file's order. The main line is 1. */
export function routeToLine(record: GameRecord, number: number): Route {
  let lines = 0;
  const route = firstRoute(record, ({ children }) => children.length === 0 && ++lines === number);
  if (!route) throw new InputError(`there is no variation ${number}: the last is ${lines}`);
  return route;
}

/** The route to the position that the file says to open at, if it names one. */
export function routeToStart(record: GameRecord): Route | undefined {
  return firstRoute(record, ({ isStart }) => isStart === true);
}

/** The route along these moves from the start. */
export function routeOfMoves({ root, size }: GameRecord, moves: readonly Move[], coords?: Coords): Route {
  let node = root;
  return moves.map((move, played) => {
    const index = node.children.findIndex((child) => sameMove(child.move, move));
    if (index < 0) {
      const known = node.children.flatMap((child) =>
        child.move ? formatMove(child.move, size, coords) : [],
      );
      const cause = known.length > 0 ? `the record has only ${known.join(', ')}` : 'the line has ended';
      throw new InputError(`move ${played + 1}, ${formatMove(move, size, coords)}: ${cause}`);
    }
    node = node.children[index];
    return index;
  });
}

/** From the root to the end of the route. */
function nodesAlong({ root }: GameRecord, route: Route): RecordNode[] {
  const nodes = [root];
  for (const index of route) nodes.push(nodes[nodes.length - 1].children[index]);
  return nodes;
}

/** To the first such node in the file's order. */
function firstRoute({ root }: GameRecord, isWanted: (node: RecordNode) => boolean): Route | undefined {
  const route: number[] = [];
  const waiting = [{ node: root, depth: 0, index: 0 }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { node, depth } = next;
    if (depth > 0) route.splice(depth - 1, Infinity, next.index);
    if (isWanted(node)) return route;
    for (let index = node.children.length - 1; index >= 0; index--)
      waiting.push({ node: node.children[index], depth: depth + 1, index });
  }
}
