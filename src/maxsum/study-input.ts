import { STUDY_BLOCK } from "./defaults.js";

export function studyInput(n: number): Float64Array {
  return new Float64Array(n).map((_, i) => STUDY_BLOCK[i % STUDY_BLOCK.length]);
}
