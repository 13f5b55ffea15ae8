/**
 * Trains the networks by temporal-difference learning, on random lines of a proof from the root to the endgame table.
 * The prover takes its cheapest safe move, and the other player picks a move in proportion to its cost. So positions
 * come up about as often as the search will meet them.
 */
import { Estimate, highestEstimate } from "./estimates";
import { COST, ESTIMATE, GAIN, NODE_BYTES, ROOT, SIGN, STACKS, VALUE_NETWORK } from "./layout";
import { Maths } from "./maths";
import { useTrainedBlocks } from "./network";
import { descend, quantizeNetworks } from "./network-training";
import { cheapestSafeMove, costOfAnswering, costOfProving, estimateMoves, SETTLED, totalNodes } from "./proof-cost";

/** A proof by the root's mover needs only one of its moves. The other player's must answer them all, and is far bigger. */
const MOVER_PROVES_CHANCE: f32 = 0.1;
const RANDOM_MOVE_CHANCE: f32 = 0.3;
/** The λ of TD(λ): how far an estimate is corrected by the rest of the line. */
const LAMBDA: f32 = 0.75;
const COST_RATE: f32 = 0.7;
const MAX_ROOT_SURPLUS: f32 = 3;
/** After a blunder, the threshold is lowered to leave the prover this much, so that the line is still of use. */
const MIN_LINE_SURPLUS: f32 = -2;

let rate: f32 = 0;
let positions = 0;

/** Learns from at least `count` positions. */
export function train(count: i32, learningRate: f32): void {
  useTrainedBlocks();
  rate = learningRate;
  for (positions = 0; positions < count;) {
    const side = Maths.random() < MOVER_PROVES_CHANCE ? 1 : -1;
    const value = <f32>side * Estimate.value(ROOT);
    const threshold = Estimate.threshold(ROOT, <i32>ceil(value - Maths.random() * MAX_ROOT_SURPLUS));
    learnLine(ROOT, side, threshold, value - <f32>threshold, STACKS);
  }
  quantizeNetworks();
}

/** Learns from the rest of a line, last position first. Returns the node's value, and leaves its cost at COST. */
function learnLine(node: usize, side: i32, threshold: i32, surplus: f32, first: usize): f32 {
  const end = estimateMoves(node, side, threshold, first);
  const best = highestEstimate(first, end);
  const usual = side > 0 ? cheapestSafeMove(threshold, first, end) : drawByCost(first, end);
  const child = Maths.random() < RANDOM_MOVE_CHANCE ? drawEvenly(first, end) : usual;
  if (load<f32>(child, COST) != SETTLED) follow(child, side, threshold, end, child == best);

  const value = load<f32>(best, ESTIMATE);
  const cost = side > 0 ? costOfProving(usual, threshold) : costOfAnswering(first, end);
  descend(VALUE_NETWORK, node, 0, 0, value, rate);
  const needed = Estimate.stonesNeeded(node, threshold);
  descend(Estimate.costNetwork(side > 0), node, Estimate.surplusInput(surplus), needed, cost, rate * COST_RATE);
  positions++;
  store<f32>(node, cost, COST);
  return value;
}

/** Plays on from a move, and corrects its estimates by what follows. */
function follow(child: usize, side: i32, threshold: i32, stack: usize, isBest: bool): void {
  const value = load<f32>(child, ESTIMATE);
  const cost = load<f32>(child, COST);
  const surplus = <f32>side * value - <f32>threshold;
  const relief = 2 * max(0, <i32>ceil((MIN_LINE_SURPLUS - surplus) / 2));
  const rest = threshold - side * load<i16>(child, GAIN) - relief;
  const later = learnLine(child, side * load<i16>(child, SIGN), rest, surplus + <f32>relief, stack);
  if (isBest) store<f32>(child, value + LAMBDA * (Estimate.toParent(child, later) - value), ESTIMATE);
  store<f32>(child, relief > 0 ? cost : cost + LAMBDA * (load<f32>(child, COST) - cost), COST);
}

function drawByCost(first: usize, end: usize): usize {
  let left = Maths.random() * totalNodes(first, end);
  let child = first;
  for (; child + NODE_BYTES < end; child += NODE_BYTES) {
    left -= Maths.exp2(load<f32>(child, COST));
    if (left < 0) break;
  }
  return child;
}

function drawEvenly(first: usize, end: usize): usize {
  return first + NODE_BYTES * <i32>(Maths.random() * <f32>((end - first) / NODE_BYTES));
}
