/** The network's recent results. A search asks about many positions twice: to order a move, and then to prune it. */
import { EVALUATION_CACHE, EVALUATION_CACHE_BITS } from "./layout";
import { Network } from "./network";
import { Table } from "./table";

export class EvaluationCache {
  /** An entry's lower half comes from the key, and its upper half is the score. */
  @inline static score(ply: i32): i32 {
    const key = Table.key(ply, 0);
    const thread = ply >> 8;
    const index = (thread << EVALUATION_CACHE_BITS) + i32(key >> u64(64 - EVALUATION_CACHE_BITS));
    const address = EVALUATION_CACHE + (index << 3);
    const check = u32(key >> 16);
    const entry = load<u64>(address);
    if (u32(entry) == check) return i32(entry >> 32);
    const score = Network.score(ply);
    store<u64>(address, (u64(score) << 32) | u64(check));
    return score;
  }
}
