/** The study's input and limits. They stand apart so that they can be read without loading the algorithms. */

export const ALL_ALGORITHMS = [1, 2, 3, 4];

/** The study repeats this block to each size. */
export const STUDY_BLOCK = [5, 2, 1, -4, 5, 3, -2, -3];
export const STUDY_SIZES = [8, 16, 32, 64, 128, 256, 512, 1024];
export const MAX_STUDY_SIZE = 10_000_000;
