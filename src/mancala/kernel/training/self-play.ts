/** Games of the network against itself, labelled by temporal differences. */
import { AGAIN, GAIN_SHIFT, INFINITE, MAX_INPUTS, OVER, SCORED, STONE } from "../constants";
import { MOVE_LISTS } from "../layout";
import { NetworkInputs } from "../network-inputs";
import { Packed } from "../packed";
import { bowls } from "../settings";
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
export function playGames(stones: i32, count: i32, depth: i32, lambda: f32): void {
  for (const goal = sampleCount + count; sampleCount < goal;) {
    setUp(stones);
    playGame(depth, lambda);
  }
}

/** Some games start with as few as half of the stones, so that the network serves those games too. */
function setUp(stones: i32): void {
  const count = randomBelow(2) == 0 ? stones : stones - randomBelow(stones / 2 + 1);
  for (let lane = 0; lane < 16; lane++) store<u8>(Packed.address(0) + lane, (lane & 7) < bowls ? count : 0);
}

function playGame(depth: i32, lambda: f32): void {
  const first = sampleCount;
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
  memory.copy(sample, NetworkInputs.write(0), MAX_INPUTS);
  store<f32>(sample, label, LABEL);
}

function randomMove(): i32 {
  let moves = Packed.legalMoves(0);
  for (let skipped = randomBelow(popcnt(moves)); skipped > 0; skipped--) moves &= moves - 1;
  return ctz(moves);
}
