/** A league's schedule, as a pure function of its setup and the results so far. */
import { findGame, needsStartSeed, START_SEEDS } from "../../games/internal.js";
import { sha256 } from "../entrants/entrant.js";
import type { GameResult, ScheduledGame } from "../store/scheduled-game.js";
import { type GameScore, scoreOf, tally } from "../competition/scores.js";
import {
  againstPairings,
  type LeaguePairing,
  placementPairings,
  roundRobinPairings,
  strengthPairings,
} from "./pairings.js";
import { byName, formatOf, type LeagueSetup } from "./setup.js";

/** Only a league whose opponents are chosen by strength has a placement. */
export type LeagueGame = ScheduledGame<"placement" | "league">;

export interface LeaguePlan {
  /** Every game that the results so far call for, played or not. */
  games: LeagueGame[];
  /** Those of `games` that have no result. All belong to one stage. */
  pending: LeagueGame[];
  /** The number of games in all. Until the placement has ended, it is an upper bound. */
  expectedGames: number;
  /** Each player's finished games, by name. */
  scores: ReadonlyMap<string, GameScore[]>;
}

/**
 * Gives `count` openings. It must always give the same for one `seed`, and more only by adding to the end. Where each
 * has a layout of its own, `startSeeds` are theirs.
 */
export type OpeningSource = (seed: number, count: number, startSeeds?: readonly number[]) => string[][];

/** `results` is by game id; those of games that the plan does not call for are ignored. */
export function planLeague(
  setup: LeagueSetup,
  results: ReadonlyMap<string, GameResult>,
  openings: OpeningSource,
): LeaguePlan {
  const games: LeagueGame[] = [];
  const pending: LeagueGame[] = [];
  const scores = new Map([...setup.entrants, ...setup.against].map(({ name }) => [name, [] as GameScore[]]));
  const met = new Set<string>();
  const format = formatOf(setup);
  const sameTestForAll = format === "against" && !setup.ownOpenings;
  const schedule = (stage: LeagueGame["stage"], pairings: LeaguePairing[]): void => {
    for (const pairing of pairings) {
      const [a, b] = sameTestForAll ? pairing : [...pairing].sort(byName);
      const names = JSON.stringify([a.name, b.name]);
      if (met.has(names)) continue;
      met.add(names);
      for (const game of gamesOfPairing(setup, stage, [a, b], sameTestForAll, openings)) {
        games.push(game);
        const result = results.get(game.id);
        if (!result) {
          pending.push(game);
          continue;
        }
        const seats: [string, string] = [game.first, game.second];
        for (const player of [0, 1] as const) scores.get(seats[player])?.push(scoreOf(setup, result, player, seats));
      }
    }
    // In the order of the names, someone who watched the games end could undo the pseudonyms.
    pending.sort((a, b) => (a.id < b.id ? -1 : 1));
  };

  if (format === "by-strength") {
    schedule("placement", placementPairings(setup));
    if (pending.length > 0) {
      const expectedGames = setup.entrants.length * Math.floor(setup.opponents / 2) * 2 * setup.pairs;
      return { games, pending, expectedGames, scores };
    }
    const placed = new Map([...scores].map(([name, played]) => [name, tally(played).points / played.length]));
    schedule(
      "league",
      strengthPairings(setup, (name) => placed.get(name) as number),
    );
  } else {
    schedule("league", format === "against" ? againstPairings(setup) : roundRobinPairings(setup));
  }
  return { games, pending, expectedGames: games.length, scores };
}

/**
 * Openings and seeds come from the programs' hashes, so copies of one program are given the same games. With
 * `sameTestForAll`, the first program's hash is left out, so everyone is given the same games against the second.
 * The id has the names too, since a record names its entrants and a program may depend on its file's name.
 */
function gamesOfPairing(
  { game, rules, seed, pairs, openings: kind, replays = [] }: LeagueSetup,
  stage: LeagueGame["stage"],
  pairing: LeaguePairing,
  sameTestForAll: boolean,
  openings: OpeningSource,
): LeagueGame[] {
  const identities = pairing.map(({ name, hash, fileName }) => {
    const isReplayed = replays.some((replay) => replay.name === name && replay.hash === hash);
    return [name, hash, fileName ?? "", ...(isReplayed ? ["replayed"] : [])];
  });
  // Two programs have other openings in a test than in a round robin, so those games need other ids.
  const pairingId = digest(seed, identities, ...(sameTestForAll ? ["test"] : [])).slice(0, 20);
  const hashes = [sameTestForAll ? "anyone" : pairing[0].hash, pairing[1].hash];
  const openingSeed = parseInt(digest(seed, hashes.toSorted()).slice(0, 12), 16);
  // Entrants and pages see these. Each is a hash of its own, so it tells nothing of the league's seed or of the next.
  const startSeedOfPair = (_: unknown, pair: number): number =>
    parseInt(digest(seed, "start", hashes.toSorted(), pair).slice(0, 8), 16) % START_SEEDS;
  const startSeeds = needsStartSeed(findGame(game), rules) ? Array.from({ length: pairs }, startSeedOfPair) : undefined;
  const drawn = kind === "none" ? Array.from({ length: pairs }, () => []) : openings(openingSeed, pairs, startSeeds);
  return drawn.flatMap((opening, pair) =>
    [0, 1].map((leg) => ({
      id: `${pairingId}-g${2 * pair + leg + 1}`,
      stage,
      first: pairing[leg].name,
      second: pairing[1 - leg].name,
      opening,
      seed: parseInt(digest(seed, hashes[leg], hashes[1 - leg], pair).slice(0, 8), 16) % 2 ** 31,
      ...(startSeeds && { startSeed: startSeeds[pair] }),
    })),
  );
}

function digest(...parts: unknown[]): string {
  return sha256(JSON.stringify(parts));
}
