/** Games of the network against itself, labelled by temporal differences. */
import { AGAIN, GAIN_SHIFT, INFINITE, OVER, ROWS_PER_INPUT, SCORED, STONE } from "../constants";
import { MOVE_LISTS } from "../layout";
import { Packed } from "../packed";
import { LABEL, newSample, randomBelow, sampleAt, sampleCount } from "./samples";
import { bestRootMove, labelSearch } from "./label-search";

const RANDOM_OPENING: i32 = 4;
/** One move in so many is random, because a search also has to judge what follows a bad move. */
const RANDOM_MOVE_ODDS: i32 = 10;
/** After so many quiet moves the game is taken to be a stall. */
const STALL: i32 = 16;
const MAX_MOVES: i32 = 1024;
/** Each move's result, kept in the move lists of plies that the labelling search never reaches. */
const MOVE_RESULTS: i32 = MOVE_LISTS + 64 * 128;
const WAS_RANDOM: i32 = 1 << 30;

/** Adds at least `count` samples. `lambda`, as in TD(λ), is the share of a label that comes from how the game went on. */
export function playGames(count: i32, depth: i32, lambda: f32): void {
  for (const goal = sampleCount + count; sampleCount < goal;) playGame(depth, lambda);
}

function playGame(depth: i32, lambda: f32): void {
  const first = sampleCount;
  v128.store(Packed.address(0), i8x16.splat(8));
  let moves = 0;
  let moveResult = 0;
  for (let quiet = 0; !(moveResult & OVER) && quiet < STALL && moves < MAX_MOVES; moves++) {
    record(f32(labelSearch(0, depth, -INFINITE, INFINITE)) / f32(STONE));
    const random = moves < RANDOM_OPENING || randomBelow(RANDOM_MOVE_ODDS) == 0;
    moveResult = Packed.sow(0, random ? randomMove() : bestRootMove);
    store<i32>(MOVE_RESULTS + 4 * moves, random ? WAS_RANDOM : moveResult);
    v128.store(Packed.address(0), v128.load(Packed.address(1)));
    quiet = moveResult & SCORED ? 0 : quiet + 1;
  }

  let later: f32 = moveResult & OVER ? 0 : f32(Packed.ownStones(0) - Packed.otherStones(0));
  while (moves-- > 0) {
    const sample = sampleAt(first + moves);
    const searched = load<f32>(sample, LABEL);
    moveResult = load<i32>(MOVE_RESULTS + 4 * moves);
    const played = f32(moveResult >> GAIN_SHIFT) + (moveResult & AGAIN ? later : -later);
    later = moveResult == WAS_RANDOM ? searched : searched + lambda * (played - searched);
    store<f32>(sample, later, LABEL);
  }
}

function record(label: f32): void {
  const sample = newSample();
  v128.store(sample, i8x16.min_u(v128.load(Packed.address(0)), i8x16.splat(<i8>(ROWS_PER_INPUT - 1))));
  store<u16>(sample, Packed.threats(0), 16);
  store<f32>(sample, label, LABEL);
}

function randomMove(): i32 {
  let moves = Packed.legalMoves(0);
  for (let skipped = randomBelow(popcnt(moves)); skipped > 0; skipped--) moves &= moves - 1;
  return ctz(moves);
}
