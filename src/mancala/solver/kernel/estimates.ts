/**
 * What the networks say about a search. The prover is the player who tries to gain more than a threshold, and needs one
 * good move in each position, against all the other player's. The surplus is the prover's expected gain over that.
 */
import { Endgame } from "./endgame-index";
import { ENDGAME_STONES, ESTIMATE, GAIN, MOVER_COST_NETWORK, NODE_BYTES, OTHER, ROOT, SIGN, STACKS } from "./layout";
import { UNKNOWN, VALUE_NETWORK, WAITER_COST_NETWORK } from "./layout";
import { Maths } from "./maths";
import { evaluate, useTrainedBlocks } from "./network";
import { Node } from "./node";
import { Row } from "./rows";

/** The cost networks tell surpluses apart from this one up. */
const MIN_SURPLUS: f32 = -4;
const RISK_HALVINGS_PER_STONE: f32 = 0.6;
/** The look-ahead skips a move whose estimate is this many stones below the best so far. */
const FUTILITY_MARGIN: f32 = 3;
const ROOT_DEPTH = 8;

export class Estimate {
  /** The value if the game is over or the endgame table has it, and otherwise UNKNOWN. */
  @inline static exactValue(node: usize): i32 {
    const value = Node.finalValue(node);
    if (value != UNKNOWN || Node.stones(node) > load<i32>(ENDGAME_STONES)) return value;
    return load<i8>(Endgame.line(Row.rank(node + OTHER)) + Row.rank(node));
  }

  @inline static value(node: usize): f32 {
    return evaluate(VALUE_NETWORK, node, 0, 0);
  }

  @inline static toParent(child: usize, value: f32): f32 {
    return <f32>load<i16>(child, GAIN) + <f32>load<i16>(child, SIGN) * value;
  }

  /** A value usually has the parity of the stones in play, so a threshold lies midway between two such numbers. */
  @inline static threshold(node: usize, target: i32): i32 {
    return target - ((target + Node.stones(node) + 1) & 1);
  }

  /** The base-2 logarithm of the nodes in a proof, with transpositions counted each time. */
  @inline static cost(node: usize, proverMoves: bool, threshold: i32, surplus: f32): f32 {
    const network = Estimate.costNetwork(proverMoves);
    return evaluate(network, node, Estimate.surplusInput(surplus), Estimate.stonesNeeded(node, threshold));
  }

  @inline static costNetwork(proverMoves: bool): usize {
    return proverMoves ? MOVER_COST_NETWORK : WAITER_COST_NETWORK;
  }

  @inline static surplusInput(surplus: f32): i32 {
    return max(0, <i32>(surplus - MIN_SURPLUS));
  }

  /** Once the prover has stored this many more, the rest cannot matter. */
  @inline static stonesNeeded(node: usize, threshold: i32): i32 {
    return max(0, (Node.stones(node) + threshold) >> 1);
  }

  /** Minus the base-2 logarithm of the chance that the proof succeeds, on a logistic curve. */
  @inline static risk(surplus: f32): f32 {
    return Maths.log2(1 + Maths.exp2(-surplus * RISK_HALVINGS_PER_STONE));
  }
}

export function estimateRoot(): f32 {
  useTrainedBlocks();
  return lookAhead(ROOT, ROOT_DEPTH, -Infinity, Infinity, STACKS);
}

/** A better estimate of the value: alpha-beta to a fixed depth, over the value network. */
export function lookAhead(node: usize, depth: i32, alpha: f32, beta: f32, first: usize): f32 {
  let best: f32 = -Infinity;
  let end = first;
  for (let lanes = Node.moves(node); lanes && best < beta; lanes &= lanes - 1) {
    Node.play(node, ctz(lanes), end);
    const exact = Estimate.exactValue(end);
    const value = Estimate.toParent(end, exact == UNKNOWN ? Estimate.value(end) : <f32>exact);
    if (exact != UNKNOWN || depth == 1) {
      best = max(best, value);
      continue;
    }
    store<f32>(end, value, ESTIMATE);
    end += NODE_BYTES;
  }
  for (let left = (end - first) / NODE_BYTES; left > 0 && best < beta; left--) {
    const child = highestEstimate(first, end);
    const estimate = load<f32>(child, ESTIMATE);
    const floor = max(alpha, best);
    if (estimate + FUTILITY_MARGIN < floor) return max(best, estimate);
    store<f32>(child, -Infinity, ESTIMATE);
    const gain = <f32>load<i16>(child, GAIN);
    const value = Node.again(child)
      ? lookAhead(child, depth - 1, floor - gain, beta - gain, end)
      : lookAhead(child, depth - 1, gain - beta, gain - floor, end);
    best = max(best, Estimate.toParent(child, value));
  }
  return best;
}

export function highestEstimate(first: usize, end: usize): usize {
  let chosen = first;
  for (let child = first + NODE_BYTES; child < end; child += NODE_BYTES) {
    chosen = select<usize>(child, chosen, load<f32>(child, ESTIMATE) > load<f32>(chosen, ESTIMATE));
  }
  return chosen;
}
