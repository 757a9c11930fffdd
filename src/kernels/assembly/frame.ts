import { FRAME_WORDS, FRAMES, MOVE_LIST_BYTES, MOVE_LISTS } from '../layout';
import { SIDE_FLAGS } from '../patterns';

export const FRAME_BYTES = FRAME_WORDS * 4;
export const NOBODY = -1;

/** The state of one ply. The FRAME_ constants of the layout follow this order. */
@unmanaged
export class Frame {
  // A new ply inherits these 64 bytes.
  key: u64;
  side: i32;
  stonesLeft: i32;
  capturedByFirst: i32;
  capturedBySecond: i32;
  stones: i32;
  winner: i32;
  stonesKey: u64;
  last: i32;
  beforeLast: i32;
  /** The box outside which no point has a flag. */
  left: i16;
  top: i16;
  right: i16;
  bottom: i16;
  pointLogEnd: i32;
  stoneLogEnd: i32;

  /** Every flag that some point carries, and WINS for a side that can take its last stones. */
  threats: i32;
  pressure: i32;
  /** Whether every move that is missing from the list is known to lose. */
  complete: i32;
  moves: i32;
  /** Boat: the opponent has a five that this move must break. */
  fivePending: bool;
  accumulated: bool;
}

export let frame: Frame = changetype<Frame>(FRAMES);

export function rewindFrames(): void {
  frame = changetype<Frame>(FRAMES);
  memory.fill(FRAMES, 0, FRAME_BYTES);
}

export function frameBefore(later: Frame): Frame {
  return changetype<Frame>(changetype<i32>(later) - FRAME_BYTES);
}

export function pushFrame(): void {
  const from = changetype<i32>(frame);
  v128.store(from, v128.load(from), FRAME_BYTES);
  v128.store(from, v128.load(from, 16), FRAME_BYTES + 16);
  v128.store(from, v128.load(from, 32), FRAME_BYTES + 32);
  v128.store(from, v128.load(from, 48), FRAME_BYTES + 48);
  frame = changetype<Frame>(from + FRAME_BYTES);
  frame.fivePending = false;
  frame.accumulated = false;
}

export function popFrame(): void {
  frame = frameBefore(frame);
}

export function plyOf(some: Frame): i32 {
  return <i32>((changetype<u32>(some) - FRAMES) / FRAME_BYTES);
}

/** The address of this ply's list of cells. */
export function moveList(): i32 {
  return MOVE_LISTS + plyOf(frame) * MOVE_LIST_BYTES;
}

export function capturedBy(side: i32): i32 {
  return side === 0 ? frame.capturedByFirst : frame.capturedBySecond;
}

export function addCaptured(side: i32, stones: i32): void {
  if (side === 0) frame.capturedByFirst += stones;
  else frame.capturedBySecond += stones;
}

/** Moves the first side's flags to where `side` keeps them. */
export function forSide(flags: i32, side: i32): i32 {
  return flags << (side << 3);
}

export function threatsOf(side: i32): i32 {
  return (frame.threats >> (side << 3)) & SIDE_FLAGS;
}
