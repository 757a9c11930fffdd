/** In the folder of `evolve`: the champion's weights, the generations that are finished, and the learner's floats. */
export const BEST_FILE = 'best.tnn';
export const STATE_FILE = 'state.json';
export const LEARNER_FILE = 'learner.checkpoint';
