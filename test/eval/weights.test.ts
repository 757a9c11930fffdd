import { describe, expect, test } from 'vitest';
import { Board } from '../../src/board/board.js';
import { checksum } from '../../src/eval/checksum.js';
import { Evaluator } from '../../src/eval/evaluator.js';
import { encodeWeights, parseWeights } from '../../src/eval/weights.js';
import { seededRandom } from '../../src/game/random.js';
import { loadKernels } from '../../src/hosts/assets.js';
import { matrixOf, TENSOR_NAMES } from '../../src/network/tensors.js';
import { randomWeights, WIDEST } from '../network/support.js';
import { fromMoves } from '../support/diagram.js';

const weights = randomWeights(seededRandom(7), 2, { channels: 16, reach: 1, segment: 0 });
const reopened = (some) => parseWeights(encodeWeights(some), 'w.tnn');
const listed = (block, group = 0) => TENSOR_NAMES.map((name) => matrixOf(block, name, group).join());

/** With a text of its description replaced, and a checksum to match. */
function reworded(text, replacement) {
  const bytes = Buffer.from(encodeWeights(weights));
  bytes.write(replacement, bytes.indexOf(text));
  bytes.writeUInt32LE(checksum(bytes.subarray(12)), 8);
  return bytes;
}

describe('a weights file', () => {
  const edited = (at, byte) => encodeWeights(weights).fill(byte, at, at + 1);

  test('opens as it was written', () => {
    const { blocks, ...description } = reopened(weights);
    expect({ ...description, blocks: weights.blocks }).toEqual(weights);
    expect(blocks.map((block) => listed(block))).toEqual(weights.blocks.map((block) => listed(block)));
  });

  test('in another shape keeps the parts that both have, and has zeros for the others', () => {
    const [block] = reopened({ ...weights, shape: WIDEST }).blocks;
    expect(listed(block)).toEqual(listed(weights.blocks[0]));
    expect(listed(block, 1)).toEqual(listed({}));
    const wide = randomWeights(seededRandom(9), 1, WIDEST);
    const [narrowed] = reopened({ ...wide, shape: { ...WIDEST, channels: 16 } }).blocks;
    expect(listed(narrowed)).toEqual(listed(wide.blocks[0]));
  });

  test('that lacks a tensor plays with zeros there, whatever was in use before', () => {
    const board = new Board(loadKernels());
    const evaluator = new Evaluator(board);
    board.load(fromMoves('freestyle', 'h8 i9 j8 g7').snapshot());
    evaluator.use(weights);
    expect(board.kernels.draw()).not.toBe(0);
    evaluator.use(reopened({ ...weights, blocks: weights.blocks.map(({ draw, ...others }) => others) }));
    expect(board.kernels.draw()).toBe(0);
  });

  test.each([
    [
      'of another kind',
      new TextEncoder().encode('h8 i9 j10 and some more text'),
      'w.tnn: not a Tessera weights file',
    ],
    ['that is empty', new Uint8Array(), 'w.tnn: not a Tessera weights file'],
    ['that is newer', edited(4, 6), 'w.tnn: a weights file of version 6 needs a newer Tessera'],
    ['of a version that was never released', edited(4, 3), 'w.tnn: no release wrote weights of version 3'],
    [
      'with a tensor that we do not know',
      reworded('"rings"', '"wings"'),
      'w.tnn: the tensor "wings" is unknown',
    ],
    [
      'with a tensor of another size',
      reworded('"draw":[1,33,1]', '"draw":[1,11,3]'),
      'the tensor "draw" is unknown',
    ],
    [
      'of a shape that does not exist',
      reworded('"reach":1', '"reach":7'),
      'w.tnn: the weights file is damaged',
    ],
    ['that is cut short', encodeWeights(weights).subarray(0, 9000), 'w.tnn: the weights file is damaged'],
    ['with one byte changed', edited(9000, 0x77), 'w.tnn: the weights file is damaged'],
  ])('%s is refused by name', (_, bytes, message) => {
    expect(() => parseWeights(bytes, 'w.tnn')).toThrow(message);
  });
});
