/** Leagues whose games are decided by chance, from strengths that are drawn from a normal distribution. */
import { sha256 } from "../../src/arena/entrants/entrant.js";
import type { LeaguePlan } from "../../src/arena/league/plan.js";
import type { LeagueSetup } from "../../src/arena/league/setup.js";
import { rankLeague } from "../../src/arena/league/standings.js";
import type { GameResult } from "../../src/arena/store/scheduled-game.js";
import { Random } from "../../src/common/random.js";
import { mean } from "../measure.js";
import { setupOf, simulate } from "./simulate.js";

interface SimulatedLeague {
  setup: LeagueSetup;
  plan: LeaguePlan;
  /** By name, which is a number. */
  elos: number[];
}

/** A larger class of the same seed is the smaller one with more entrants. */
function playClass(size: number, spread: number, seed: number, results?: Map<string, GameResult>): SimulatedLeague {
  const random = new Random(seed, "strengths");
  const normal = (): number =>
    Math.sqrt(-2 * Math.log(1 - random.fraction())) * Math.cos(2 * Math.PI * random.fraction());
  const elos = Array.from({ length: size }, () => spread * normal());
  const setup = setupOf(
    elos.map((_, i) => ({ name: String(i), hash: sha256(String(i)) })),
    seed,
  );
  const winnerOf = ({ first, second, seed: luck }: LeaguePlan["games"][number]): string =>
    luck / 2 ** 31 < 1 / (1 + 10 ** ((elos[Number(second)] - elos[Number(first)]) / 400)) ? first : second;
  return { setup, elos, plan: simulate(setup, () => [[]], winnerOf, results) };
}

export function coverageTable(): string[][] {
  const classes = [
    { size: 16, seeds: 100 },
    { size: 32, seeds: 30 },
    { size: 100, seeds: 10 },
    { size: 1000, seeds: 1 },
  ];
  const rows = classes.flatMap(({ size, seeds }) =>
    [10, 100, 300].map((spread) => {
      const ranges = Array.from({ length: seeds }, (_, seed) => {
        const { setup, plan, elos } = playClass(size, spread, seed);
        return rankLeague(setup, plan.scores).map(({ name, rankLow, rankHigh }) => {
          const trueRank = 1 + elos.filter((elo) => elo > elos[Number(name)]).length;
          return { holds: rankLow <= trueRank && trueRank <= rankHigh, width: rankHigh - rankLow + 1 };
        });
      }).flat();
      const coverage = `${(100 * mean(ranges.map(({ holds }) => Number(holds)))).toFixed(1)}%`;
      return [size, spread, ranges.length, coverage, mean(ranges.map(({ width }) => width)).toFixed(1)].map(String);
    }),
  );
  return [["entrants", "spread in Elo", "ranges", "hold the true rank", "mean ranks in a range"], ...rows];
}

export function costTable(): string[][] {
  const rows = [16, 31, 50, 100, 300, 1000].map((size) => {
    const runs = Array.from({ length: size < 1000 ? 5 : 2 }, (_, seed) => {
      const results = new Map<string, GameResult>();
      const games = playClass(size, 300, seed, results).plan.games.length;
      const { plan } = playClass(size + 1, 300, seed, results);
      return { games, played: results.size - games, own: plan.scores.get(String(size))?.length ?? 0 };
    });
    const means = (["games", "played", "own"] as const).map((key) => Math.round(mean(runs.map((run) => run[key]))));
    return [size, ...means].map(String);
  });
  return [["entrants", "games", "played after a late hand-in", "of those, its own"], ...rows];
}
