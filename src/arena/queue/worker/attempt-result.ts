/** This type is public, so it is kept apart from the files that import the queue's optional packages. */
import type { GameRecord } from "../../records/game-record.js";

/** How a worker's attempt at a game ended. A `lost` game went to another worker, or its run no longer wants it. */
export type AttemptResult =
  { kind: "played"; record: GameRecord } | { kind: "fault"; reason: string; record?: GameRecord } | { kind: "lost" };
