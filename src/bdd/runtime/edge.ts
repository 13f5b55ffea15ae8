/** A node's index times two, plus one for its complement. Nodes move, so an edge outlives a call only as a root. */
export type Edge = number;

export const FALSE: Edge = 0;
export const TRUE: Edge = 1;
