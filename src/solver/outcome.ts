// An outcome is the length of a win, in turns of the winner, or one of these.

export const FAILS = 0;
/** No win within the limit on turns, which cut a line short. */
export const CUT = -1;
/** Not known until the node's moves have been searched. */
export const OPEN = -2;
