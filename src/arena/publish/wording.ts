/** The wording that the terminal and the browser share. */
import { formatCount, plural } from "../../common/format.js";
import { DEFAULT_GAME } from "../../games/internal.js";
import type { Bracket } from "../cup/brackets.js";
import type { Seed } from "../cup/groups.js";
import type { Decider, Pairing } from "../cup/pairing.js";
import { roundScore } from "../competition/scores.js";
import type { Standing } from "../cup/tie-breaks.js";
import type { Plan } from "../cup/plan.js";

export const BRACKET_TITLES: Record<Bracket["name"], string> = {
  main: "Knockout",
  consolation: "Consolation",
  winners: "Winners' bracket",
  losers: "Losers' bracket",
  final: "Championship",
};

/** `game` is a game's key, here and below. */
export function isDefaultGame(game: string): boolean {
  return game === DEFAULT_GAME.id;
}

export function describeTieBreak({ disqualified, decidedBy, against }: Standing, game: string): string {
  if (disqualified) return "disqualification";
  if (decidedBy === "record-against") return `record against ${against.join(" and ")}`;
  if (decidedBy === "stone-margin") return isDefaultGame(game) ? "stone margin" : "score margin";
  return decidedBy ?? "";
}

export function describeAdvancement({ advances }: Seed): string {
  return { "group-winner": "group winner", "at-large": "at large", no: "no" }[advances ?? "no"];
}

export function seededByLot(seeding: readonly Seed[], index: number): boolean {
  const level = (a: Seed, b?: Seed): boolean =>
    a.pointsAGame === b?.pointsAGame && a.place === b.place && roundScore(a.marginAGame - b.marginAGame) === 0;
  return level(seeding[index], seeding[index - 1]) || level(seeding[index], seeding[index + 1]);
}

/** Empty where the first two games' points say it all, for a bye, and while undecided. */
export function describeDecision({ games, stones, winner, decidedBy }: Pairing, game: string): string {
  if (decidedBy === null || decidedBy === "bye") return "";
  const onScore = `on ${isDefaultGame(game) ? "stones" : "score"}, ${formatScores(stones.toSorted((a, b) => b - a))}`;
  const after = `after ${games.length} games`;
  const reasons: Record<Exclude<Decider, "bye">, string> = {
    points: "",
    stones: onScore,
    "extra-points": after,
    "extra-stones": `${onScore}, ${after}`,
    "higher-seed": `as higher seed, ${after}`,
    "both-failed": "as higher seed: neither loaded",
    disqualification: winner === null ? "both disqualified" : "by disqualification",
  };
  return reasons[decidedBy];
}

export function describeProgress({ games, pending, expectedGames }: Plan): string {
  return `${formatCount(games.length - pending.length)} of about ${plural(expectedGames, "game")} played`;
}

export function engineUsersNote(names: readonly string[]): string {
  return names.length === 0 ? "" : `Using Abax's own engine or solver: ${names.join(", ")}.`;
}

/** What a league's or a match's game is called. It comes from the id alone, so no other game can change it. */
export function gameNumber(id: string): string {
  return id.replace(/^game-0*(?=\d)/, "").replace(/^([\da-f]{8})[\da-f]+-/, "$1-");
}

/** A dash would run into a minus sign. */
export function formatScores(scores: readonly number[]): string {
  return scores.join(scores.some((score) => score < 0) ? " to " : "-");
}

export function signed(value: number, digits = Number.isInteger(value) ? 0 : 2): string {
  return (value > 0 ? "+" : "") + value.toFixed(digits);
}
