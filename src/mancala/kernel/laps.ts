/** A lap lists slots: the mover's bowls from 0, the other's from MOVE_STRIDE, then the two stores. */
import { MOVE_STRIDE } from "./constants";
import { LAPS } from "./layout";
import { bowls } from "./settings";

export const OWN_STORE: i32 = 2 * MOVE_STRIDE;
export const OTHER_STORE: i32 = OWN_STORE + 1;

export class Lap {
  @inline static size(move: i32): i32 {
    return load<u8>(move << 5, LAPS);
  }

  @inline static slot(move: i32, step: i32): i32 {
    return load<u8>((move << 5) + step, LAPS + 1);
  }

  @inline static facing(ownBowl: i32): i32 {
    return MOVE_STRIDE + bowls - 1 - ownBowl;
  }
}
