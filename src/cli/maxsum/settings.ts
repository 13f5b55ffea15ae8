export { STUDY_BLOCK, STUDY_SIZES } from "../../maxsum/study.js";

export const ALL_ALGORITHMS = [1, 2, 3, 4];

export const MAX_STUDY_SIZE = 10_000_000;
export const MAX_STUDY_SIZES = 200;

/** A few minutes of work. */
export const MAX_ADDITIONS = 1e11;
