/** Which move to search first. A wrong guess costs time, but never changes a result. */
import { Estimate, lookAhead } from "./estimates";
import { COST, GAIN, MOVE, OTHER, OWN, RELAY, SIGN, SOWING_CROSSED, SOWING_STORED, SPENT, SURPLUS } from "./layout";
import { TRAINED_BLOCKS } from "./layout";
import { Maths } from "./maths";
import { useFirstBlock, useTrainedBlocks } from "./network";
import { Node } from "./node";
import { lookAheadCost } from "./proof-cost";
import { Row } from "./rows";

/** Above any priority. */
export const FIRST = 1 << 20;
/** A closer look seldom makes up a greater difference in priority. */
export const NEAR_PRIORITY = 600;

// The rule of thumb. It is tuned for the fewest nodes on Kalah(6,4), so a move that shrinks the tree ranks with a gain.
const EXTRA_TURN = 480;
const PER_STONE_GAINED = 32;
const PER_STONE_STORED = 24;
const PER_STONE_GIVEN = -3;
const PER_STONE_THREATENED = 3;
const PER_REPLY = -16;
const PER_LANE = 2;

// The learned order, in bits of cost. The networks overlook transpositions, which extra turns and stored stones bring.
const PRIORITY_PER_BIT: f32 = 100;
const RISK_BITS: f32 = 2.5;
const EXTRA_TURN_BITS: f32 = 0.4;
const EXTRA_TURN_BITS_PER_LANE: f32 = 0.08;
const BITS_PER_STONE_STORED: f32 = 0.2;

// A costly move whose outcome is in doubt repays a look-ahead.
const LOOK_AHEAD_FROM_BITS: f32 = 5;
const LOOK_AHEAD_BITS_PER_SURPLUS: f32 = 0.5;
const LOOK_AHEAD_DEPTH_PER_BIT: f32 = 0.8;
const TUNED_BOWLS: f32 = 6;
const RELAY_DEPTH_SCALE: f32 = 0.5;
const COST_LOOK_AHEAD_FROM_BITS: f32 = 7;
const COST_LOOK_AHEAD_DEPTH_PER_BIT: f32 = 0.25;
const ALL_BLOCKS_FROM_BITS: f32 = 8;
// Each slice of a search looks ahead again on its way down. So the effort has a limit, higher for long jobs' longer slices.
const MAX_BITS_FOR_ONE_BLOCK: f32 = 18;
const MAX_BITS_FOR_ALL_BLOCKS: f32 = 24;

// A move that takes far more nodes than expected is often failing, which costs more to prove than to try another.
const BUDGET_FROM_BITS: f32 = 3;
const BUDGET_BITS: f32 = 3.5;
const OVERRUN_BITS: f32 = 3;

/** Training sees few proofs with a lower surplus, and the networks take such moves for cheap ones. They get no budget either. */
const MIN_SURPLUS: f32 = -1;

/** A position with a lower surplus than this will nearly always need all its moves searched, in whatever order. */
const HOPELESS_SURPLUS: f32 = -2;

export class Ordering {
  /** A move that the networks do not judge is taken to keep its parent's surplus, and has no budget. */
  @inline static begin(child: usize, surplus: f32): void {
    store<f32>(child, 0, COST);
    store<u32>(child, 0, SPENT);
    store<f32>(child, <f32>load<i16>(child, SIGN) * surplus, SURPLUS);
  }

  /**
   * `overrun` is the logarithm of the nodes spent on the move that last ran over its budget, or 0. `stack` is free
   * memory for more nodes.
   */
  @inline static priority(node: usize, child: usize, target: i32, overrun: f32, stack: usize): i32 {
    const isJudged = load<i32>(TRAINED_BLOCKS) > 0 && load<f32>(node, SURPLUS) >= HOPELESS_SURPLUS;
    return isJudged ? learnedPriority(node, child, target, overrun, stack) : Ordering.ruleOfThumb(node, child);
  }

  /** The nodes that a move gets before the order is worked out again, at most `nodesLeft`. */
  @inline static budget(child: usize, nodesLeft: u32): u32 {
    const cost = load<f32>(child, COST);
    if (cost < BUDGET_FROM_BITS || <f32>load<i16>(child, SIGN) * load<f32>(child, SURPLUS) < MIN_SURPLUS)
      return nodesLeft;
    return <u32>min<f64>(nodesLeft, Maths.exp2(cost + BUDGET_BITS));
  }

  /** The stones of `other` that `row` could capture without leaving its own side. */
  @inline static threats(row: v128, other: v128): i32 {
    const empty = i8x16.eq(row, i8x16.splat(0));
    const landings = v128.or(i8x16.add(row, Row.lanes()), empty);
    const facing = i8x16.sub(i8x16.splat(<i8>(Row.bowls() - 1)), landings);
    return Row.total(v128.and(i8x16.swizzle(empty, landings), i8x16.swizzle(other, facing)));
  }

  @inline static ruleOfThumb(node: usize, child: usize): i32 {
    const lane = <i32>load<i16>(child, MOVE);
    if (load<i32>(RELAY)) return EXTRA_TURN * i32(Node.again(child)) + PER_STONE_GAINED * load<i16>(child, GAIN);
    if (Node.again(child)) return EXTRA_TURN + PER_STONE_GAINED * lane;
    const sowing = Row.sowing(node, lane);
    return (
      PER_STONE_GAINED * <i32>load<i16>(child, GAIN) +
      PER_STONE_STORED * load<i32>(sowing, SOWING_STORED) +
      PER_STONE_GIVEN * load<i32>(sowing, SOWING_CROSSED) +
      PER_STONE_THREATENED * Ordering.threats(v128.load(child, OTHER), v128.load(child, OWN)) +
      PER_REPLY * popcnt(Node.moves(child)) +
      PER_LANE * lane
    );
  }
}

/** The move that promises the cheapest proof comes first. That is often not the best move, but one that is good enough. */
function learnedPriority(node: usize, child: usize, target: i32, overrun: f32, stack: usize): i32 {
  const threshold = Estimate.threshold(node, target);
  const rest = threshold - load<i16>(child, GAIN);
  const blocks = load<i32>(TRAINED_BLOCKS);

  // 1. Ask the networks: their first blocks, and all of them if the move is costly. The look-aheads use as many.
  useFirstBlock();
  let surplus = Estimate.toParent(child, Estimate.value(child)) - <f32>threshold;
  let cost = costOfMove(child, rest, surplus);
  if (blocks > 1 && cost > ALL_BLOCKS_FROM_BITS) {
    useTrainedBlocks();
    surplus = Estimate.toParent(child, Estimate.value(child)) - <f32>threshold;
    cost = costOfMove(child, rest, surplus);
  }
  const firstCost = cost;

  // 2. Look ahead for a better estimate of the value.
  const mostBits = blocks > 1 ? MAX_BITS_FOR_ALL_BLOCKS : MAX_BITS_FOR_ONE_BLOCK;
  const stake = min(max(cost, overrun), mostBits) - LOOK_AHEAD_FROM_BITS - LOOK_AHEAD_BITS_PER_SURPLUS * abs(surplus);
  const depth = <i32>(stake * LOOK_AHEAD_DEPTH_PER_BIT * depthScale());
  if (depth > 0) {
    surplus = Estimate.toParent(child, lookAhead(child, depth, -Infinity, Infinity, stack)) - <f32>threshold;
    cost = costOfMove(child, rest, surplus);
  }

  // 3. Look ahead for a better estimate of the cost, unless the move is likely to fail. This starts from the
  // networks' own values, as the first estimate did, so only its difference from that is added to what step 2 found.
  if (cost > COST_LOOK_AHEAD_FROM_BITS && surplus > HOPELESS_SURPLUS) {
    const costDepth = <i32>((min(cost, mostBits) - COST_LOOK_AHEAD_FROM_BITS) * COST_LOOK_AHEAD_DEPTH_PER_BIT);
    cost += lookAheadCost(child, load<i16>(child, SIGN), rest, costDepth, stack) - firstCost;
  }

  // 4. A move that has run over its budget is costlier than it looked.
  cost = max(cost, Maths.log2(<f32>load<u32>(child, SPENT)) - OVERRUN_BITS);
  store<f32>(child, cost, COST);
  store<f32>(child, <f32>load<i16>(child, SIGN) * surplus, SURPLUS);
  const bonus = Node.again(child)
    ? EXTRA_TURN_BITS + EXTRA_TURN_BITS_PER_LANE * <f32>load<i16>(child, MOVE)
    : BITS_PER_STONE_STORED * <f32>(Node.stones(node) - Node.stones(child));
  return <i32>(PRIORITY_PER_BIT * (bonus - cost - RISK_BITS * Estimate.risk(surplus)));
}

/** Each depth costs more with more bowls, and with relays, whose rough estimates prune little. */
function depthScale(): f32 {
  return min<f32>(1, TUNED_BOWLS / <f32>Row.bowls()) * (load<i32>(RELAY) ? RELAY_DEPTH_SCALE : 1);
}

function costOfMove(child: usize, threshold: i32, surplus: f32): f32 {
  return Estimate.cost(child, Node.again(child), threshold, max(surplus, MIN_SURPLUS));
}
