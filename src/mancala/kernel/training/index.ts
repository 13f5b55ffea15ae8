/** The kernel of training/train.ts: the packed kernel, with self-play and learning. */
export * from "../index";
export { descend, initialise, quantise } from "./descent";
export { beginTraining } from "./samples";
export { playGames } from "./self-play";
