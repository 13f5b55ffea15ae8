/** The inputs of the growth study. */
export const STUDY_BLOCK = [5, 2, 1, -4, 5, 3, -2, -3];
export const STUDY_SIZES = [8, 16, 32, 64, 128, 256, 512, 1024];

export function studyInput(n: number): Float64Array {
  return new Float64Array(n).map((_, i) => STUDY_BLOCK[i % STUDY_BLOCK.length]);
}
