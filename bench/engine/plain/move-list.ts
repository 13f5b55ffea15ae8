const ranks = new Int32Array(256 * 16);
const sizes = new Int32Array(256);

export const MoveList = {
  clear: (ply: number): void => void (sizes[ply] = 0),
  add: (ply: number, move: number, rank: number): void => void (ranks[(ply << 4) + sizes[ply]++] = (rank << 5) | move),
  lastRank: (ply: number): number => ranks[(ply << 4) + sizes[ply]] >> 5,

  takeBest(ply: number): number {
    const last = (ply << 4) + --sizes[ply];
    let at = last;
    for (let i = ply << 4; i < last; i++) if (ranks[i] > ranks[at]) at = i;
    const best = ranks[at];
    ranks[at] = ranks[last];
    ranks[last] = best;
    return best & 31;
  },
};
