/** The World Cup as a `Format`: groups, and then a knockout. */
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { CommonSettings, Format } from "../competition/format.js";
import { describeDifferences } from "../competition/settings.js";
import { shownName } from "../intake/pseudonyms.js";
import { publicConditions, publicResult } from "../publish/public-data.js";
import { PUBLIC_VERSION } from "../publish/public-types.js";
import { arrayOf } from "../records/array-schema.js";
import { type Appeal, APPEAL_ACTIONS, describeAppealsOf, withdrawnNames } from "./appeals.js";
import type { Placing } from "./knockout.js";
import { type Plan, planTournament } from "./plan.js";
import { LOSERS_FORMATS, type Setup } from "./setup.js";

/** A replay also has the program that it brought in. A built-in has no `fileName`. */
export interface StoredAppeal extends Appeal {
  hash?: string;
  fileName?: string;
}

export interface CupSettings extends Setup, CommonSettings {
  appeals?: readonly StoredAppeal[];
  /** Decided, but not yet in force: a run is setting records aside for them, or was killed while it did. */
  unfinishedAppeals?: readonly StoredAppeal[];
}

/** `appeal` is as in "withdrawn" or "replayed", or empty. Only a cup that has had an appeal has it. */
export type CupRow = Placing & { appeal?: string };

const appealsSchema = arrayOf(
  z.object({
    action: z.enum(APPEAL_ACTIONS),
    name: z.string(),
    hash: z.hash("sha256").optional(),
    fileName: z.string().optional(),
  }),
);
const schema = z
  .object({
    names: arrayOf(z.string()),
    drawOrder: arrayOf(z.string()).optional(),
    losers: z.enum(LOSERS_FORMATS),
    appeals: appealsSchema.optional(),
    unfinishedAppeals: appealsSchema.optional(),
  })
  .refine(({ names, drawOrder = names }) => isDeepStrictEqual(drawOrder.toSorted(), names.toSorted()));

export const CUP: Format<CupSettings, Plan, CupRow> = {
  kind: "tournament",
  version: 5,
  schema: () => schema,
  gradedBy: "rank",
  isUnsettled: ({ unfinishedAppeals }) => unfinishedAppeals !== undefined,
  openSchedule: (_folder, settings) => Promise.resolve({ plan: (results) => planTournament(settings, results) }),

  // A cup's programs may change between stages, so none is taken for a copy of another.
  players: ({ names, appeals }) => ({
    entrants: names.map((name) => ({ name, hash: name })),
    against: [],
    opponents: names.length,
    withdrawn: withdrawnNames(appeals),
  }),

  forbiddenChanges(stored, asked, nameOf) {
    const changes = describeDifferences(stored, asked, ({ losers, added }) => ({
      [nameOf("losers")]: losers,
      [nameOf("add")]: added.toSorted().join(" ") || undefined,
    }));
    const [before, now] = [stored, asked].map(({ names, added }) => without(names, added));
    const [newcomers, missing] = [without(now, before), without(before, now)].map((names) => names.join(", "));
    if (newcomers) changes.push(`new entrants: ${newcomers}`);
    if (missing) changes.push(`missing entrants: ${missing} (${nameOf("withdraw")} takes an entrant out)`);
    return changes;
  },

  standings: ({ appeals }, { ranking }) =>
    ranking.map((placing) => ({ ...placing, ...(appeals && { appeal: describeAppealsOf(placing.name, appeals) }) })),

  columns: ({ appeals }) => ({
    rank: "rank",
    name: "name",
    team: "team",
    teamRank: "team rank",
    stageReached: "stage reached",
    wins: "wins",
    draws: "draws",
    losses: "losses",
    forfeits: "forfeits",
    engineUse: "engine use",
    ...(appeals && { appeal: "appeal" }),
  }),

  // The viewer plans the cup itself. Lists are sorted by the public names, since the real order would give them away.
  publish({ settings, status, games }, pseudonyms, engineUsers) {
    const { seed, losers } = settings;
    const order = (settings.drawOrder ?? settings.names.toSorted()).map((name) => shownName(name, pseudonyms));
    const names = order.toSorted();
    const drawOrder = isDeepStrictEqual(order, names) ? undefined : order;
    const appeals = settings.appeals?.map(({ action, name }) => ({ action, name: shownName(name, pseudonyms) }));
    return {
      state: {
        version: PUBLIC_VERSION,
        status,
        epoch: "posted",
        settings: { names, drawOrder, seed, losers, ...publicConditions(settings), appeals },
        results: games.map((game) => publicResult(game.id, game, pseudonyms)),
        live: [],
        engineUsers: engineUsers.length > 0 ? [...engineUsers] : undefined,
      },
      recordIds: new Map(games.map(({ id }) => [id, id])),
    };
  },
};

export function without(names: readonly string[], others: Iterable<string>): string[] {
  const remaining = new Set(names);
  for (const name of others) remaining.delete(name);
  return [...remaining];
}
