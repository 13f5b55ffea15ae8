/**
 * The cost of a proof, from the costs of its moves. The prover takes its cheapest safe move, and must answer all the
 * other player's. `side` is 1 where the prover moves, and -1 elsewhere.
 */
import { Estimate } from "./estimates";
import { COST, ESTIMATE, GAIN, NODE_BYTES, SIGN, UNKNOWN } from "./layout";
import { Maths } from "./maths";
import { Node } from "./node";

/** In bits of cost: how much the prover avoids a unit of risk, and what its failed tries add to a proof. */
const RISK_AVERSION: f32 = 3;
const FAILURE_COST: f32 = 0.4;
/** The cost of a move that needs no search. Any other is 0 or more. */
export const SETTLED: f32 = -1;
// The look-ahead follows only the moves within so many bits of the prover's best, or of the other player's total.
const PROVER_WINDOW: f32 = 1.5;
const WAITER_WINDOW: f32 = 4;

/** A better estimate of the cost: the networks' estimates `depth` moves after the next, backed up to the node. */
export function lookAheadCost(node: usize, side: i32, threshold: i32, depth: i32, first: usize): f32 {
  const end = estimateMoves(node, side, threshold, first);
  if (side > 0) {
    if (depth > 0) refineProverMoves(threshold, depth - 1, first, end);
    return costOfProving(cheapestSafeMove(threshold, first, end), threshold);
  }
  if (depth > 0) refineWaiterMoves(threshold, depth - 1, first, end);
  return costOfAnswering(first, end);
}

/** A move that is not followed is ruled out, since its cost no longer compares with the others'. */
function refineProverMoves(threshold: i32, depth: i32, first: usize, end: usize): void {
  const limit = costWithRisk(cheapestSafeMove(threshold, first, end), threshold) + PROVER_WINDOW;
  for (let child = first; child < end; child += NODE_BYTES) {
    if (costWithRisk(child, threshold) > limit) store<f32>(child, Infinity, COST);
    else refineMove(child, 1, threshold, depth, end);
  }
}

function refineWaiterMoves(threshold: i32, depth: i32, first: usize, end: usize): void {
  const limit = Maths.log2(totalNodes(first, end)) - WAITER_WINDOW;
  for (let child = first; child < end; child += NODE_BYTES) {
    if (load<f32>(child, COST) > limit) refineMove(child, -1, threshold, depth, end);
  }
}

function refineMove(child: usize, side: i32, threshold: i32, depth: i32, stack: usize): void {
  if (load<f32>(child, COST) <= 0) return;
  const rest = threshold - side * load<i16>(child, GAIN);
  store<f32>(child, lookAheadCost(child, side * load<i16>(child, SIGN), rest, depth, stack), COST);
}

/** Plays every move, and notes its ESTIMATE for the mover and its COST. Returns the end of the list. */
export function estimateMoves(node: usize, side: i32, threshold: i32, first: usize): usize {
  let child = first;
  for (let lanes = Node.moves(node); lanes; lanes &= lanes - 1, child += NODE_BYTES) {
    Node.play(node, ctz(lanes), child);
    const exact = Estimate.exactValue(child);
    const value = Estimate.toParent(child, exact == UNKNOWN ? Estimate.value(child) : <f32>exact);
    const rest = threshold - side * load<i16>(child, GAIN);
    let cost = SETTLED;
    if (exact == UNKNOWN && abs(rest) < Node.stones(child)) {
      const proverMoves = side * load<i16>(child, SIGN) > 0;
      cost = max<f32>(0, Estimate.cost(child, proverMoves, rest, <f32>side * value - <f32>threshold));
    }
    store<f32>(child, value, ESTIMATE);
    store<f32>(child, cost, COST);
  }
  return child;
}

function costWithRisk(child: usize, threshold: i32): f32 {
  return load<f32>(child, COST) + RISK_AVERSION * Estimate.risk(load<f32>(child, ESTIMATE) - <f32>threshold);
}

export function cheapestSafeMove(threshold: i32, first: usize, end: usize): usize {
  let chosen = first;
  let least: f32 = Infinity;
  for (let child = first; child < end; child += NODE_BYTES) {
    const score = costWithRisk(child, threshold);
    chosen = select<usize>(child, chosen, score < least);
    least = min(least, score);
  }
  return chosen;
}

export function costOfProving(child: usize, threshold: i32): f32 {
  const cost = load<f32>(child, COST);
  if (cost == SETTLED) return 0;
  const risk = Estimate.risk(load<f32>(child, ESTIMATE) - <f32>threshold);
  return Maths.log2(1 + Maths.exp2(cost)) + FAILURE_COST * min<f32>(1, risk);
}

export function costOfAnswering(first: usize, end: usize): f32 {
  return Maths.log2(1 + totalNodes(first, end));
}

export function totalNodes(first: usize, end: usize): f32 {
  let total: f32 = 0;
  for (let child = first; child < end; child += NODE_BYTES) total += Maths.exp2(load<f32>(child, COST));
  return total;
}
