/** Not public. What the app and the command need to show a tournament. All of this runs in a browser. */
export type { ForfeitCause } from "../records/game-record.js";
export type { Bracket, Round } from "../tournament/format/brackets.js";
export type { Group, Seed } from "../tournament/format/groups.js";
export type { Placing } from "../tournament/format/knockout.js";
export type { Pairing, Slot } from "../tournament/format/pairing.js";
export { type GameScore, scoreOf, tally } from "../tournament/format/score.js";
export { type Plan, planTournament } from "../tournament/plan.js";
export type { TournamentGame } from "../tournament/setup.js";
export * from "./public-types.js";
export * from "./results-types.js";
export * from "./wording.js";
