/**
 * What a good student hands in, for Mancala2003: iterative-deepening alpha-beta on a board of bytes, with a transposition
 * table, captures and extra turns first, and a search of those alone at the horizon. It thinks for 0.2 s a move.
 */
type Board = [number, number, [number[], number[]]];

const SECONDS = 0.2;
const BOWLS = 8;
/** A position is seen by its mover: their bowls from h to a, their store, the other's bowls from h to a, that store. */
const PITS = 2 * BOWLS + 2;
const HALF = BOWLS + 1;
const LAP = PITS - 1;
const MAX_PLY = 200;
const STONE = 8;
const WIN = 10_000;
const INFINITE = 30_000;
const TABLE_SIZE = 1 << 20;
const NO_MOVE = -1;
const EXTRA_TURN = 100;
const TABLE_MOVE = 1000;
const Bound = { lower: 1, upper: 2, exact: 3 } as const;

const pits = new Uint8Array(MAX_PLY * PITS);
const ranks = new Int16Array(MAX_PLY * 2 * BOWLS);
const zobrist = Int32Array.from({ length: PITS * 256 }, () => Math.random() * 2 ** 32);
const keys = new Int32Array(TABLE_SIZE);
const scores = new Int16Array(TABLE_SIZE);
const depths = new Uint8Array(TABLE_SIZE);
const bounds = new Uint8Array(TABLE_SIZE);
const bestMoves = new Int8Array(TABLE_SIZE);

let deadline = 0;
let nodes = 0;
let stopped = false;
let rootMove = NO_MOVE;

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** A move is twice its pit, plus 1 if it goes clockwise. The ring of a lap leaves out the other's store. */
function lastPit(move: number, stones: number): number {
  return ((move >> 1) + (move & 1 ? LAP - 1 : 1) * stones) % LAP;
}

function rowTotal(first: number): number {
  let total = 0;
  for (let pit = first; pit < first + BOWLS; pit++) total += pits[pit];
  return total;
}

/** The stones that a move captures, or EXTRA_TURN. */
function tactics(at: number, move: number): number {
  const stones = pits[at + (move >> 1)];
  const last = lastPit(move, stones);
  if (last === BOWLS) return EXTRA_TURN;
  if (last > BOWLS || stones > LAP || (pits[at + last] > 0 && stones !== LAP)) return 0;
  const facing = pits[at + 2 * BOWLS - last] + (stones >= BOWLS ? 1 : 0);
  return facing > 0 ? facing + 1 : 0;
}

/** Writes the next position, and returns whether the same player moves again. */
function play(at: number, move: number): boolean {
  const next = at + PITS;
  for (let pit = 0; pit < PITS; pit++) pits[next + pit] = pits[at + pit];
  let pit = move >> 1;
  const step = move & 1 ? LAP - 1 : 1;
  pits[next + pit] = 0;
  for (let left = pits[at + pit]; left > 0; left--) {
    pit += step;
    if (pit >= LAP) pit -= LAP;
    pits[next + pit]++;
  }
  if (pit === BOWLS) return true;
  const facing = next + 2 * BOWLS - pit;
  if (pit < BOWLS && pits[next + pit] === 1 && pits[facing] > 0) {
    pits[next + BOWLS] += pits[facing] + 1;
    pits[facing] = 0;
    pits[next + pit] = 0;
  }
  for (let own = next; own < next + HALF; own++) {
    const stones = pits[own];
    pits[own] = pits[own + HALF];
    pits[own + HALF] = stones;
  }
  return false;
}

function takeBestMove(list: number): number {
  let best = NO_MOVE;
  for (let move = 0, rank = -1; move < 2 * BOWLS; move++) {
    if (ranks[list + move] <= rank) continue;
    rank = ranks[list + move];
    best = move;
  }
  if (best !== NO_MOVE) ranks[list + best] = -1;
  return best;
}

function search(ply: number, depth: number, alpha: number, beta: number): number {
  if (++nodes % 2048 === 0 && cpuSeconds() > deadline) stopped = true;
  const at = ply * PITS;
  const own = rowTotal(at);
  const other = rowTotal(at + HALF);
  const lead = pits[at + BOWLS] - pits[at + LAP];
  if (own === 0 || other === 0) return Math.sign(lead + own - other) * WIN + lead + own - other;

  let best = -INFINITE;
  let key = 0;
  let bestMove = NO_MOVE;
  if (depth <= 0) {
    best = STONE * lead + 2 * (own - other);
    if (best >= beta || depth <= -4) return best;
  } else {
    for (let pit = 0; pit < PITS; pit++) key ^= zobrist[pit * 256 + pits[at + pit]];
    const slot = key & (TABLE_SIZE - 1);
    if (keys[slot] === key) {
      const known = scores[slot];
      const settles = bounds[slot] === Bound.exact || (bounds[slot] === Bound.lower ? known >= beta : known <= alpha);
      if (ply > 0 && depths[slot] >= depth && settles) return known;
      bestMove = bestMoves[slot];
    }
  }

  const list = ply * 2 * BOWLS;
  for (let move = 0; move < 2 * BOWLS; move++) {
    const rank = pits[at + (move >> 1)] === 0 ? -1 : tactics(at, move);
    if (move === bestMove && rank >= 0) ranks[list + move] = TABLE_MOVE;
    else ranks[list + move] = depth <= 0 && rank === 0 ? -1 : rank;
  }
  for (let move = takeBestMove(list); move !== NO_MOVE && best < beta; move = takeBestMove(list)) {
    const floor = Math.max(alpha, best);
    const score = play(at, move) ? search(ply + 1, depth - 1, floor, beta) : -search(ply + 1, depth - 1, -beta, -floor);
    if (stopped) return 0;
    if (score <= best) continue;
    best = score;
    bestMove = move;
    if (ply === 0) rootMove = move;
  }

  if (depth > 0) {
    const slot = key & (TABLE_SIZE - 1);
    keys[slot] = key;
    scores[slot] = best;
    depths[slot] = depth;
    bounds[slot] = (best > alpha ? Bound.lower : 0) | (best < beta ? Bound.upper : 0);
    bestMoves[slot] = bestMove;
  }
  return best;
}

export function getmove([store0, store1, [row0, row1]]: Board, player: number): [string, string] {
  const sides = [
    [...row0.toReversed(), store0],
    [...row1, store1],
  ];
  pits.set([...sides[player], ...sides[1 - player]]);
  deadline = cpuSeconds() + SECONDS;
  stopped = false;
  for (let depth = 1; depth < 100 && !stopped; depth++) search(0, depth, -INFINITE, INFINITE);
  return ["hgfedcba"[rootMove >> 1], rootMove & 1 ? "r" : "l"];
}
