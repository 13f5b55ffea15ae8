/** Which move to search first. A wrong guess costs time, but never changes a result. */
import { Estimate, lookAhead } from "./estimates";
import { GAIN, MOVE, OTHER, OWN, RELAY, SIGN, SOWING_CROSSED, SOWING_STORED, SURPLUS, TRAINED } from "./layout";
import { Node } from "./node";
import { Row } from "./rows";

/** Above any priority. */
export const FIRST = 1 << 20;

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
const RISK_BITS: f32 = 2.1;
const EXTRA_TURN_BITS: f32 = 0.4;
const EXTRA_TURN_BITS_PER_LANE: f32 = 0.08;
const BITS_PER_STONE_STORED: f32 = 0.2;

// A costly move whose outcome is in doubt repays a look-ahead.
const LOOK_AHEAD_FROM_BITS: f32 = 3;
const LOOK_AHEAD_BITS_PER_SURPLUS: f32 = 0.5;
const LOOK_AHEAD_DEPTH_PER_BIT: f32 = 0.4;
const MAX_LOOK_AHEAD = 6;

/** A position with a lower surplus than this will nearly always need all its moves searched, in whatever order. */
const HOPELESS_SURPLUS: f32 = -4;

export class Ordering {
  /** A move that the networks do not judge is taken to keep its parent's surplus. */
  @inline static passSurplus(child: usize, surplus: f32): void {
    store<f32>(child, <f32>load<i16>(child, SIGN) * surplus, SURPLUS);
  }

  /** `stack` is free memory for more nodes. */
  @inline static priority(node: usize, child: usize, target: i32, stack: usize): i32 {
    if (!load<i32>(TRAINED) || load<f32>(node, SURPLUS) < HOPELESS_SURPLUS) return Ordering.ruleOfThumb(node, child);
    return Ordering.learned(node, child, target, stack);
  }

  /** The move that promises the cheapest proof comes first. That is often not the best move, but one that is good enough. */
  @inline static learned(node: usize, child: usize, target: i32, stack: usize): i32 {
    const threshold = Estimate.threshold(node, target);
    const rest = threshold - load<i16>(child, GAIN);
    let surplus = Estimate.toParent(child, Estimate.value(child)) - <f32>threshold;
    let cost = Estimate.cost(child, Node.again(child), rest, surplus);
    const stake = cost - LOOK_AHEAD_FROM_BITS - LOOK_AHEAD_BITS_PER_SURPLUS * abs(surplus);
    const depth = min(MAX_LOOK_AHEAD, <i32>(stake * LOOK_AHEAD_DEPTH_PER_BIT));
    if (depth > 0) {
      surplus = Estimate.toParent(child, lookAhead(child, depth, -Infinity, Infinity, stack)) - <f32>threshold;
      cost = Estimate.cost(child, Node.again(child), rest, surplus);
    }
    Ordering.passSurplus(child, surplus);
    const bonus = Node.again(child)
      ? EXTRA_TURN_BITS + EXTRA_TURN_BITS_PER_LANE * <f32>load<i16>(child, MOVE)
      : BITS_PER_STONE_STORED * <f32>(Node.stones(node) - Node.stones(child));
    return <i32>(PRIORITY_PER_BIT * (bonus - cost - RISK_BITS * Estimate.risk(surplus)));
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
