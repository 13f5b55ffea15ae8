/**
 * A lap lists slots: the mover's bowls from 0, the other's from MOVE_STRIDE, then the two stores. A lap from the
 * mover's row has its move's number. Those from the other's row, which only a relay sows, follow in the same order.
 */
import { MOVE_STRIDE } from "./constants";
import { LAPS } from "./layout";
import { bowls } from "./settings";

export const OWN_STORE: i32 = 2 * MOVE_STRIDE;
export const OTHER_STORE: i32 = OWN_STORE + 1;

export class Lap {
  /** The lap from the bowl in `slot`, in the direction of `move`. */
  @inline static from(slot: i32, move: i32): i32 {
    return slot + (slot < MOVE_STRIDE ? 0 : MOVE_STRIDE) + (move < MOVE_STRIDE ? 0 : MOVE_STRIDE);
  }

  @inline static size(lap: i32): i32 {
    return load<u8>(lap << 5, LAPS);
  }

  @inline static slot(lap: i32, step: i32): i32 {
    return load<u8>((lap << 5) + step, LAPS + 1);
  }

  @inline static facing(ownBowl: i32): i32 {
    return MOVE_STRIDE + bowls - 1 - ownBowl;
  }
}
