/** Mancala2003 on a Uint8Array, a stone at a time: 16 bowls a ply, the mover's first. A move's result is encoded as in the kernel. */
const AGAIN = 1;
const SCORED = 2;
const OVER = 4;
const GAIN_SHIFT = 3;
const EXTRA_TURN_SCORE = 64;
const STORE = 16;
const LAP = 17;
const THREAT_AGAIN = 24;

export const bowls = new Uint8Array(256 * 16);
const tacticalScores = new Uint8Array(256 * 16);
/** For each move, the slots of its lap. */
export const laps = new Uint8Array(32 * LAP);
const lastSlots = new Uint8Array(256 * 16);
const stepsToStore = Uint8Array.from({ length: 16 }, (_, move) => (move < 8 ? move + 1 : 24 - move));

export function offsetOf(ply: number): number {
  return ply << 4;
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
  const last = lastSlots[(count << 4) + move];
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

/** What a move captures, for the player whose row starts at `own`. */
function captured(own: number, count: number, last: number): number {
  if (last >= 8 || count > LAP || (bowls[own + last] !== 0 && count !== LAP)) return 0;
  const victim = bowls[(own ^ 8) + 7 - last] + (count >= 8 ? 1 : 0);
  return victim > 0 ? victim + 1 : 0;
}

function scoreTactics(ply: number): void {
  const at = offsetOf(ply);
  for (let move = 0; move < 16; move++) {
    const count = bowls[at + (move & 7)];
    if (count === 0) continue;
    const last = lastSlots[(count << 4) + move];
    const stones = Math.min(captured(at, count, last), 62) + (count >= stepsToStore[move] ? 1 : 0);
    tacticalScores[at + move] = stones + (last === STORE && count <= 2 * LAP ? EXTRA_TURN_SCORE : 0);
  }
}

/** A row's threat, plus 256 times a mask of the other row's bowls that it can capture. */
export function threatAndVictims(own: number): number {
  let most = 0;
  let again = 0;
  let victims = 0;
  for (let move = 0; move < 16; move++) {
    const count = bowls[own + (move & 7)];
    if (count === 0) continue;
    const last = lastSlots[(count << 4) + move];
    if (last === STORE && count <= 2 * LAP) again = THREAT_AGAIN;
    const taken = captured(own, count, last);
    if (taken > 0) victims |= 0x80 >> last;
    most = Math.max(most, taken);
  }
  return again + Math.min(most, THREAT_AGAIN - 1) + (victims << 8);
}

export function buildTables(): void {
  for (let entry = 16; entry < lastSlots.length; entry++) {
    lastSlots[entry] = laps[(entry & 15) * LAP + (((entry >> 4) - 1) % LAP)];
  }
}

export const Position = {
  count: (ply: number, slot: number): number => bowls[offsetOf(ply) + slot],
  ownStones: (ply: number): number => rowTotal(offsetOf(ply)),
  otherStones: (ply: number): number => rowTotal(offsetOf(ply) + 8),
  tacticalScore: (ply: number, move: number): number => tacticalScores[(ply << 4) + move],
  threat: (ply: number): number => threatAndVictims(offsetOf(ply)) & 0xff,
  sow,
  scoreTactics,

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
