/** Mancala2003 on a Uint8Array, a stone at a time: 16 bowls a ply, the mover's first. Outcomes are the kernel's. */
const AGAIN = 1;
const SCORED = 2;
const OVER = 4;
const GAIN_SHIFT = 3;
const PROMISE_AGAIN = 64;
const STORE = 16;
const LAP = 17;
const FIRST_PLY = 64;

export const bowls = new Uint8Array((FIRST_PLY + 130) * 16);
const promises = new Uint8Array(128 * 16);
/** For each move, the slots of its lap. */
export const laps = new Uint8Array(16 * LAP);
const stepsToStore = Uint8Array.from({ length: 16 }, (_, move) => (move < 8 ? move + 1 : 24 - move));

export function offsetOf(ply: number): number {
  return (FIRST_PLY + ply) << 4;
}

function rowTotal(first: number): number {
  let total = 0;
  for (let i = first; i < first + 8; i++) total += bowls[i];
  return total;
}

function isEmptyRow(first: number): boolean {
  for (let i = first; i < first + 8; i++) if (bowls[i] !== 0) return false;
  return true;
}

function sow(ply: number, move: number): number {
  const parent = offsetOf(ply);
  const child = parent + 16;
  const count = bowls[parent + (move & 7)];
  const last = laps[move * LAP + ((count - 1) % LAP)];
  // The child is written as its own mover sees it.
  const swap = last === STORE ? 0 : 8;
  for (let slot = 0; slot < 16; slot++) bowls[child + (slot ^ swap)] = bowls[parent + slot];
  bowls[child + ((move & 7) ^ swap)] = 0;

  let gain = 0;
  for (let left = count, step = 0; left > 0; left--) {
    const slot = laps[move * LAP + step];
    if (slot === STORE) gain++;
    else bowls[child + (slot ^ swap)]++;
    if (++step === LAP) step = 0;
  }
  if (last < 8 && bowls[child + 8 + last] === 1 && bowls[child + 7 - last] > 0) {
    gain += bowls[child + 7 - last] + 1;
    bowls[child + 8 + last] = bowls[child + 7 - last] = 0;
  }

  const flags = (swap === 0 ? AGAIN : 0) | (gain > 0 ? SCORED : 0);
  if (!isEmptyRow(child) && !isEmptyRow(child + 8)) return (gain << GAIN_SHIFT) | flags;
  return ((gain + rowTotal(child + swap) - rowTotal(child + 8 - swap)) << GAIN_SHIFT) | flags | OVER;
}

function weighMoves(ply: number): number {
  const at = offsetOf(ply);
  let forcing = 0;
  for (let move = 0; move < 16; move++) {
    const count = bowls[at + (move & 7)];
    if (count === 0) continue;
    const last = laps[move * LAP + ((count - 1) % LAP)];
    let promise = count >= stepsToStore[move] ? 1 : 0;
    if (last === STORE && count <= 2 * LAP) {
      promise += PROMISE_AGAIN;
      forcing |= 1 << move;
    } else if (last < 8 && count <= LAP && (bowls[at + last] === 0 || count === LAP)) {
      const victim = bowls[at + 15 - last] + (count >= 8 ? 1 : 0);
      if (victim > 0) {
        promise += Math.min(victim + 1, 62);
        forcing |= 1 << move;
      }
    }
    promises[(ply << 4) + move] = promise;
  }
  return forcing;
}

export const Position = {
  count: (ply: number, slot: number): number => bowls[offsetOf(ply) + slot],
  ownStones: (ply: number): number => rowTotal(offsetOf(ply)),
  otherStones: (ply: number): number => rowTotal(offsetOf(ply) + 8),
  promise: (ply: number, move: number): number => promises[(ply << 4) + move],
  sow,
  weighMoves,

  same(ply: number, earlier: number): boolean {
    const a = offsetOf(ply);
    const b = offsetOf(earlier);
    for (let slot = 0; slot < 16; slot++) if (bowls[a + slot] !== bowls[b + slot]) return false;
    return true;
  },

  legalMoves(ply: number): number {
    const at = offsetOf(ply);
    let moves = 0;
    for (let bowl = 0; bowl < 8; bowl++) if (bowls[at + bowl] !== 0) moves |= 0x101 << bowl;
    return moves;
  },
};
