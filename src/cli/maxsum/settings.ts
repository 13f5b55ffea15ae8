export const ALL_ALGORITHMS = [1, 2, 3, 4];

export const STUDY_BLOCK = [5, 2, 1, -4, 5, 3, -2, -3];
export const STUDY_SIZES = [8, 16, 32, 64, 128, 256, 512, 1024];
export const MAX_STUDY_SIZE = 10_000_000;
export const MAX_STUDY_SIZES = 200;

/** A few minutes of work. */
export const MAX_ADDITIONS = 1e11;
