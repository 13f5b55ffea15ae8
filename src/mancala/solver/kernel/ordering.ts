/** Which move to search first. A wrong guess costs time, but never changes a result. */
import { GAIN, MOVE, OTHER, OWN, SOWING_CROSSED, SOWING_STORED } from "./layout";
import { Node } from "./node";
import { Row } from "./rows";

/** Above any priority. */
export const FIRST = 1 << 20;

// Tuned for the fewest nodes on positions of Kalah(6,4), so a move that shrinks the tree ranks with one that gains.
const EXTRA_TURN = 480;
const PER_STONE_GAINED = 32;
const PER_STONE_STORED = 24;
const PER_STONE_GIVEN = -3;
const PER_STONE_THREATENED = 3;
const PER_REPLY = -16;
const PER_LANE = 2;

export class Ordering {
  /** The stones of `other` that `row` could capture without leaving its own side. */
  @inline static threats(row: v128, other: v128): i32 {
    const empty = i8x16.eq(row, i8x16.splat(0));
    const landings = v128.or(i8x16.add(row, Row.lanes()), empty);
    const facing = i8x16.sub(i8x16.splat(<i8>(Row.bowls() - 1)), landings);
    return Row.total(v128.and(i8x16.swizzle(empty, landings), i8x16.swizzle(other, facing)));
  }

  @inline static priority(node: usize, child: usize): i32 {
    const lane = <i32>load<i16>(child, MOVE);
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
