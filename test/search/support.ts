import { Board } from '../../src/board/board.js';
import { loadKernels, loadWeights } from '../../src/hosts/assets.js';
import { Searcher } from '../../src/search/searcher.js';
import { Table } from '../../src/search/table.js';

const searcher = new Searcher(new Board(loadKernels()), new Table(new ArrayBuffer(2 ** 18)));

/** A search that remembers no earlier one. */
export function search(game, request = {}, hooks = {}) {
  searcher.forget();
  return searcher.search(
    { position: game.snapshot(), nodes: 20_000, ...request },
    loadWeights(game.rule),
    hooks,
  );
}
