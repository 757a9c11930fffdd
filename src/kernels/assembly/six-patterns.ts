// Derives Connect6's row patterns from the six-point windows that hold the point and no enemy stone.
import {
  CLOSED_ONE,
  DEAD,
  OPEN_ONE,
  SIX_FIVE,
  SIX_FOUR,
  SIX_OPEN_FIVE,
  SIX_OPEN_FOUR,
  SIX_THREE,
  SIX_TWO,
  WINNING_ROW,
} from '../patterns';
import { roomIn, stonesIn } from './halves';

export function sixPattern(left: i32, right: i32): i32 {
  const leftRoom = roomIn(left);
  let line = ((stonesIn(right) << 1) | 1) << leftRoom;
  for (let index = 0; index < leftRoom; index++) line |= ((left >> index) & 1) << (leftRoom - 1 - index);

  let most = 0;
  let fullest = 0;
  let singleBlocks = -1;
  for (let start = 0; start + 5 <= leftRoom + roomIn(right); start++) {
    const window = 63 << start;
    const stones = popcnt(line & window);
    if (stones >= 4) singleBlocks &= window & ~line;
    fullest = stones > most ? 1 : fullest + i32(stones === most);
    most = max(most, stones);
  }

  if (most === 6) return WINNING_ROW;
  if (most === 5) return singleBlocks === 0 ? SIX_OPEN_FIVE : SIX_FIVE;
  if (most === 4) return singleBlocks === 0 ? SIX_OPEN_FOUR : SIX_FOUR + min(fullest - 1, 1);
  if (most >= 2) return (most === 3 ? SIX_THREE : SIX_TWO) + min(fullest - 1, 2);
  return most === 0 ? DEAD : fullest > 3 ? OPEN_ONE : CLOSED_ONE;
}
