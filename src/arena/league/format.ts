/** The league as a `Format`. Who plays whom, and how often, may change from run to run. */
import { randomBytes } from "node:crypto";
import { z } from "zod";
import type { CommonSettings, Format } from "../competition/format.js";
import { describeDifferences } from "../competition/settings.js";
import { hasOneStart } from "../openings/distinct-openings.js";
import { publishStandings } from "../publish/standings-view.js";
import { arrayOf } from "../records/array-schema.js";
import { integer } from "../runners/option-schema.js";
import { DEFAULT_OPPONENTS, LEAGUE_OPENING_KINDS, MIN_GAMES_EACH, RANGES } from "../runners/ranges.js";
import { addToHistory, readHistory } from "./history.js";
import { OpeningBook } from "./opening-book.js";
import { fewestOpponents } from "./pairings.js";
import { type LeaguePlan, planLeague } from "./plan.js";
import { formatOf, type LeagueSetup } from "./setup.js";
import { rankLeague, type Standing } from "./standings.js";

export interface LeagueSettings extends LeagueSetup, CommonSettings {}

const entrantsSchema = arrayOf(z.object({ name: z.string(), hash: z.hash("sha256"), fileName: z.string().optional() }));
const schema = z.object({
  pairs: integer(RANGES.pairs),
  openings: z.enum(LEAGUE_OPENING_KINDS).optional(),
  opponents: integer(RANGES.opponents),
  entrants: entrantsSchema,
  against: entrantsSchema,
  ownOpenings: z.boolean().optional(),
  replays: entrantsSchema.optional(),
});

export const LEAGUE: Format<LeagueSettings, LeaguePlan, Standing> = {
  kind: "league",
  version: 3,
  schema: (version) =>
    version < 3 ? schema.transform((stored) => ({ ...stored, ownOpenings: stored.against.length > 0 })) : schema,
  forbiddenChanges: (stored, asked, nameOf) =>
    describeDifferences(stored, asked, ({ openings = "level" }) => ({ [nameOf("openings")]: openings })),
  gradedBy: "score",
  players: (settings) => settings,
  async openSchedule(folder, settings) {
    const book = await OpeningBook.read(folder, settings);
    return { plan: (results) => planLeague(settings, results, book.openings), save: () => book.save(folder) };
  },
  standings: (settings, { scores }) => rankLeague(settings, scores),
  columns: () => STANDING_COLUMNS,
  history: { read: readHistory, add: addToHistory },
  publish: (progress, pseudonyms, engineUsers) =>
    publishStandings(progress, rankLeague(progress.settings, progress.plan.scores), pseudonyms, engineUsers),
};

const STANDING_COLUMNS = {
  rank: "rank",
  name: "name",
  team: "team",
  teamRank: "team rank",
  score: "score",
  expectedScore: "expected score",
  elo: "elo",
  rankLow: "rank low",
  rankHigh: "rank high",
  games: "games",
  wins: "wins",
  draws: "draws",
  losses: "losses",
  forfeits: "forfeits",
  disqualified: "disqualified",
  engineUse: "engine use",
};

type DefaultedSetting = "seed" | "pairs" | "opponents";

/** What a run was not given comes from the league that it continues, or else is chosen now. */
export function completeSettings(
  given: Omit<LeagueSettings, DefaultedSetting> & Partial<Pick<LeagueSettings, DefaultedSetting>>,
  stored: LeagueSettings | undefined,
): LeagueSettings {
  const seed = given.seed ?? stored?.seed ?? drawSeed();
  const opponents = given.opponents ?? stored?.opponents ?? DEFAULT_OPPONENTS;
  const openings = given.openings ?? stored?.openings;
  const settings = { ...given, seed, opponents, openings, ownOpenings: stored?.ownOpenings || undefined };
  // The pairs that suit one baseline would be far too many for a round robin, and the other way round too few.
  const isSameKind = stored !== undefined && stored.against.length > 0 === given.against.length > 0;
  const enoughPairs = (): number =>
    hasOneStart(settings, openings) ? 1 : Math.ceil(MIN_GAMES_EACH[formatOf(settings)] / 2 / fewestOpponents(settings));
  const usualPairs = isSameKind ? stored.pairs : enoughPairs();
  return { ...settings, pairs: given.pairs ?? usualPairs };
}

/** It has 53 bits, so that nobody can find it by trying seeds until one gives the openings on the posted page. */
function drawSeed(): number {
  return Number(randomBytes(8).readBigUInt64BE() >> 11n);
}
