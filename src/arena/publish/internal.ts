/** Not public. What the app and the command need to show a tournament. All of this runs in a browser. */
export type { ForfeitCause } from "../records/game-record.js";
export type { Bracket, Round } from "../cup/brackets.js";
export type { Group, Seed } from "../cup/groups.js";
export type { Placing } from "../cup/knockout.js";
export type { Pairing, Slot } from "../cup/pairing.js";
export { type GameScore, scoreOf, tally } from "../competition/scores.js";
export { type Plan, planTournament } from "../cup/plan.js";
export type { TournamentGame } from "../cup/setup.js";
export * from "./public-types.js";
export * from "./wording.js";
