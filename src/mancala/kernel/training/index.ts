/** The kernel of scripts/train.ts: the packed kernel, with self-play and learning. */
export * from "../index";
export { descend, initialise, quantise } from "./descent";
export { setSeed } from "./samples";
export { playGames } from "./self-play";
