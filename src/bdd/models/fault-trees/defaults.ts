/** One year, in hours. */
export const DEFAULT_MISSION_TIME = 8760;
export const DEFAULT_LIST_LENGTH = 10;
export const MAX_LIST_LENGTH = 100_000;
