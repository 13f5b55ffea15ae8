/** A position of any size: a 32-bit count for each slot of laps.ts, sown one slot at a time. */
import { AGAIN, CAPTURE_NONE, CAPTURE_OPPOSITE, GAIN_SHIFT, MOVE_STRIDE, OVER } from "./constants";
import { EXTRA_TURN_SCORE, SCORED, THREAT_AGAIN } from "./constants";
import { Lap, OTHER_STORE, OWN_STORE } from "./laps";
import { POSITION_BYTES, POSITIONS, TACTICAL_SCORES } from "./layout";
import { bowls, capture, directions, extraTurn, leftoverSign, relay } from "./settings";

const ROW_BYTES: i32 = MOVE_STRIDE * 4;

export class Wide {
  @inline static address(ply: i32): i32 {
    return POSITIONS + ply * POSITION_BYTES;
  }

  @inline static count(ply: i32, slot: i32): i32 {
    return load<i32>(Wide.address(ply) + (slot << 2));
  }

  @inline static setCount(ply: i32, slot: i32, count: i32): void {
    store<i32>(Wide.address(ply) + (slot << 2), count);
  }

  static rowTotal(ply: i32, firstSlot: i32): i32 {
    let total = 0;
    for (let bowl = 0; bowl < bowls; bowl++) total += Wide.count(ply, firstSlot + bowl);
    return total;
  }

  static same(ply: i32, earlier: i32): bool {
    for (let slot = 0; slot < OWN_STORE; slot++) if (Wide.count(ply, slot) != Wide.count(earlier, slot)) return false;
    return true;
  }

  static hash(ply: i32): u64 {
    let hash: u64 = 0;
    for (let offset = 0; offset < 2 * ROW_BYTES; offset += 8) {
      hash = rotl<u64>((hash ^ load<u64>(Wide.address(ply) + offset)) * 0x9e3779b97f4a7c15, 29);
    }
    return hash;
  }

  static legalMoves(ply: i32): i32 {
    let moves = 0;
    for (let bowl = 0; bowl < bowls; bowl++) if (Wide.count(ply, bowl) > 0) moves |= 1 << bowl;
    return directions == 2 ? moves | (moves << MOVE_STRIDE) : moves;
  }

  static sow(ply: i32, move: i32): i32 {
    const child = ply + 1;
    for (let offset = 0; offset < 2 * ROW_BYTES; offset += 16) {
      v128.store(Wide.address(child) + offset, v128.load(Wide.address(ply) + offset));
    }
    Wide.setCount(child, OWN_STORE, 0);
    Wide.setCount(child, OTHER_STORE, 0);
    let last = Wide.dropStones(child, move % MOVE_STRIDE, move);
    while (relay && last < OWN_STORE && Wide.count(child, last) > 1) {
      last = Wide.dropStones(child, last, Lap.from(last, move));
    }
    let taken = Wide.count(child, OWN_STORE);
    if (capture != CAPTURE_NONE && last < MOVE_STRIDE && Wide.count(child, last) == 1) {
      const victim = Wide.count(child, Lap.facing(last));
      if (victim > 0 || capture != CAPTURE_OPPOSITE) {
        taken += victim + 1;
        Wide.setCount(child, last, 0);
        Wide.setCount(child, Lap.facing(last), 0);
      }
    }

    const given = Wide.count(child, OTHER_STORE);
    let moveResult = ((taken - given) << GAIN_SHIFT) | (taken + given > 0 ? SCORED : 0);
    const own = Wide.rowTotal(child, 0);
    const other = Wide.rowTotal(child, MOVE_STRIDE);
    if (own == 0 || other == 0) moveResult = (moveResult + (((own - other) * leftoverSign) << GAIN_SHIFT)) | OVER;
    if (extraTurn && last == OWN_STORE) return moveResult | AGAIN;
    Wide.swapRows(child);
    return moveResult;
  }

  /** Looks at each move's first sowing only. Also returns the moves that capture or move again. */
  static scoreTactics(ply: i32): i32 {
    let forcing = 0;
    for (let moves = Wide.legalMoves(ply); moves != 0; moves &= moves - 1) {
      const move = ctz(moves);
      const count = Wide.count(ply, move % MOVE_STRIDE);
      const last = Lap.slot(move, (count - 1) % Lap.size(move));
      let tacticalScore = extraTurn && last == OWN_STORE ? EXTRA_TURN_SCORE + 1 : 0;
      if (capture != CAPTURE_NONE && last < MOVE_STRIDE && count <= Lap.size(move)) {
        const victim = Wide.count(ply, Lap.facing(last)) + (count >= bowls ? 1 : 0);
        const wasEmpty = Wide.count(ply, last) == 0 || last == move % MOVE_STRIDE;
        if (wasEmpty && (victim > 0 || capture != CAPTURE_OPPOSITE)) tacticalScore = min(victim + 1, 63);
      }
      store<u8>(TACTICAL_SCORES + (ply << 5) + move, tacticalScore);
      if (tacticalScore > 0) forcing |= 1 << move;
    }
    return forcing;
  }

  static threat(ply: i32): i32 {
    let most = 0;
    let again = 0;
    for (let moves = Wide.scoreTactics(ply); moves != 0; moves &= moves - 1) {
      const tacticalScore = <i32>load<u8>(TACTICAL_SCORES + (ply << 5) + ctz(moves));
      if (tacticalScore >= EXTRA_TURN_SCORE) again = THREAT_AGAIN;
      else most = max(most, tacticalScore);
    }
    return again + min(most, THREAT_AGAIN - 1);
  }

  /** Empties the bowl in `origin` along `lap`, and returns the last stone's slot. */
  private static dropStones(ply: i32, origin: i32, lap: i32): i32 {
    const count = Wide.count(ply, origin);
    const size = Lap.size(lap);
    const fullLaps = count / size;
    const rest = count - fullLaps * size;
    Wide.setCount(ply, origin, 0);
    for (let step = 0, steps = min(count, size); step < steps; step++) {
      const slot = Lap.slot(lap, step);
      Wide.setCount(ply, slot, Wide.count(ply, slot) + fullLaps + (step < rest ? 1 : 0));
    }
    return Lap.slot(lap, (rest == 0 ? size : rest) - 1);
  }

  private static swapRows(ply: i32): void {
    for (let at = Wide.address(ply), end = at + ROW_BYTES; at < end; at += 16) {
      const own = v128.load(at);
      v128.store(at, v128.load(at + ROW_BYTES));
      v128.store(at + ROW_BYTES, own);
    }
  }
}
