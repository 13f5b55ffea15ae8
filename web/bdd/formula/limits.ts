export const MAX_SECONDS = 30;
export const MAX_NODES = 4_000_000;
export const MAX_VARIABLES = 100_000;
export const MAX_MEGABYTES = 20;
export const MAX_DRAWN_NODES = 300;
