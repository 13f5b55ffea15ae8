/** What the threads of one search share. */
import type { Position } from "../../position.js";
import type { Rules } from "../../rules.js";
import type { Weights } from "../../weights/weights.js";

export const Phase = { starting: 0, searching: 1, finished: 2 } as const;

export interface HelperData {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  rules: Rules;
  weights: Weights | undefined;
  position: Position;
  history: readonly Position[];
  everyMove: boolean;
  thread: number;
  tableMegabytes: number;
  /** One shared word, which holds a `Phase`. */
  phase: Int32Array;
}
