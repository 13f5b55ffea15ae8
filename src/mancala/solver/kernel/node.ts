/** A position seen by its mover. Its value is the margin still to be gained, so one position serves every score. */
import { CAPTURES_NOTHING, ENDS_AT_MAJORITY, GAIN, LEAD, LEFTOVER_SIGN, MOVE, OTHER, OWN, SIGN } from "./layout";
import { RELAY, SOWING_AGAIN, SOWING_END, SOWING_GAIN, SOWING_LAST, SOWING_STORED, STONES, UNKNOWN } from "./layout";
import { Row } from "./rows";

export class Node {
  @inline static stones(node: usize): i32 {
    return load<i16>(node, STONES);
  }

  @inline static moves(node: usize): i32 {
    return Row.occupied(v128.load(node, OWN));
  }

  @inline static again(node: usize): bool {
    return load<i16>(node, SIGN) > 0;
  }

  /** The mover's stones in the bowls, less the other's. */
  @inline static rowDifference(node: usize): i32 {
    return 2 * Row.total(v128.load(node, OWN)) - Node.stones(node);
  }

  /** A child's value as its parent sees it. */
  @inline static toParent(child: usize, value: i32): i32 {
    return <i32>load<i16>(child, GAIN) + <i32>load<i16>(child, SIGN) * value;
  }

  /** What the child's own target is, when the parent asks whether it reaches `target`. */
  @inline static targetOf(child: usize, target: i32): i32 {
    const rest = target - <i32>load<i16>(child, GAIN);
    return select<i32>(rest, 1 - rest, Node.again(child));
  }

  @inline static play(node: usize, lane: i32, child: usize): void {
    let sowing = Row.sowing(node, lane);
    let own = i8x16.add(v128.load(node, OWN), v128.load(sowing, OWN));
    let other = i8x16.add(v128.load(node, OTHER), v128.load(sowing, OTHER));
    let gain = load<i32>(sowing, SOWING_GAIN);
    let stored = load<i32>(sowing, SOWING_STORED);
    while (load<i32>(RELAY)) {
      const pit = load<i32>(sowing, SOWING_END);
      v128.store(child, own, OWN);
      v128.store(child, other, OTHER);
      if (pit < 0 || load<u8>(child + pit) == 1) break;
      sowing = Row.sowing(child, pit);
      own = i8x16.add(own, v128.load(sowing, OWN));
      other = i8x16.add(other, v128.load(sowing, OTHER));
      gain += load<i32>(sowing, SOWING_GAIN);
      stored += load<i32>(sowing, SOWING_STORED);
    }
    const again = load<i32>(sowing, SOWING_AGAIN);
    const mover = child + select<i32>(OWN, OTHER, again);
    const waiter = child + select<i32>(OTHER, OWN, again);
    let taken = 0;
    const last = load<i32>(sowing, SOWING_LAST);
    if (i8x16.bitmask(i8x16.eq(own, i8x16.splat(1))) & (1 << last)) {
      const victims = v128.and(other, i8x16.eq(Row.lanes(), i8x16.splat(<i8>(Row.bowls() - 1 - last))));
      taken = Row.total(victims);
      if (taken | load<i32>(CAPTURES_NOTHING)) {
        taken++;
        own = v128.andnot(own, i8x16.eq(Row.lanes(), i8x16.splat(<i8>last)));
        other = v128.xor(other, victims);
      }
    }
    v128.store(mover, own);
    v128.store(waiter, other);
    gain += taken;
    const sign = 2 * again - 1;
    store<i16>(child, gain, GAIN);
    store<i16>(child, sign, SIGN);
    store<i16>(child, Node.stones(node) - stored - taken, STONES);
    store<i16>(child, (<i32>load<i16>(node, LEAD) + gain) * sign, LEAD);
    store<i16>(child, lane, MOVE);
  }

  /** The value if the game is over, and otherwise UNKNOWN. */
  @inline static finalValue(node: usize): i32 {
    if (!v128.any_true(v128.load(node, OWN)) || !v128.any_true(v128.load(node, OTHER))) {
      return load<i32>(LEFTOVER_SIGN) * Node.rowDifference(node);
    }
    if (load<i32>(ENDS_AT_MAJORITY) && abs(<i32>load<i16>(node, LEAD)) > Node.stones(node))
      return Node.rowDifference(node);
    return UNKNOWN;
  }
}
