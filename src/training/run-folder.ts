/** In the folder of `evolve`: the champion's weights, and the generations that are finished. */
export const BEST_FILE = 'best.tnn';
export const STATE_FILE = 'state.json';
