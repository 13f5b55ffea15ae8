/** A match's result in words. */
import type { MatchResult } from "../../arena/index.js";
import { FORFEIT_CAUSES, LLR_BOUND, type MatchGame, type PlayerScore, type Sprt } from "../../arena/internal.js";
import { formatCount, formatTable, plural } from "../../common/format.js";
import { escapeControlCharacters } from "../../common/control-characters.js";

export function describeMatch(result: MatchResult, planned: number): string {
  const { players, games, elo, sprt, pentanomial, interrupted } = result;
  const [a, b] = players.map(({ name }) => escapeControlCharacters(name));
  const statistics = [
    elo && `Elo of ${a} over ${b}: ${describeElo(elo)}`,
    elo && `Pairs in which ${a} took 0, 0.5, 1, 1.5 and 2 points: ${pentanomial.join(", ")}`,
    sprt && describeSprt(sprt),
  ];
  const forfeits = players.flatMap((player) => describeForfeits(player, games));
  const paragraphs = [
    interrupted && `Interrupted after ${formatCount(games.length)} of ${plural(planned, "game")}.`,
    games.length > 0 && scoreTable(players, games.length),
    statistics.filter(Boolean).join("\n"),
    forfeits.join("\n"),
  ];
  return paragraphs.filter(Boolean).join("\n\n");
}

function scoreTable(players: PlayerScore[], games: number): string {
  const rows = players.map(({ name, wins, draws, losses, lastChances }) => [
    escapeControlCharacters(name),
    ...[wins, draws, losses].map(formatCount),
    `${((100 * (wins + draws / 2)) / games).toFixed(1)}%`,
    formatCount(lastChances),
  ]);
  return formatTable([[plural(games, "game"), "wins", "draws", "losses", "score", "last chances"], ...rows], "lrrrrr");
}

function describeElo({ difference, low, high }: NonNullable<MatchResult["elo"]>): string {
  const signed = (elo: number): string => `${Math.round(elo) > 0 ? "+" : ""}${Math.round(elo)}`;
  const from = signed(low ?? -Infinity);
  const to = signed(high ?? Infinity);
  if (difference !== null) return `${signed(difference)} (95% interval ${from} to ${to})`;
  if (high === null) return `at least ${from} (95% interval; a perfect score sets no upper limit)`;
  return `at most ${to} (95% interval; a score of 0 sets no lower limit)`;
}

function describeSprt({ elo0, elo1, llr, accepted }: Sprt): string {
  const verdict = {
    H0: `H0 accepted, the gain is ${elo0} Elo rather than ${elo1}`,
    H1: `H1 accepted, the gain is ${elo1} Elo rather than ${elo0}`,
    neither: `undecided between ${elo0} and ${elo1} Elo`,
  }[accepted ?? "neither"];
  return `SPRT: ${verdict} (LLR ${llr.toFixed(2)}, bounds ±${LLR_BOUND.toFixed(2)})`;
}

/** One line for each cause, then the message of its first game. */
function describeForfeits({ name }: PlayerScore, games: MatchGame[]): string[] {
  const own = games.flatMap(({ id, first, second, forfeits }) =>
    forfeits.filter(({ player }) => [first, second][player] === name).map((forfeit) => ({ id, ...forfeit })),
  );
  return FORFEIT_CAUSES.flatMap((cause) => {
    const cases = own.filter((forfeit) => forfeit.cause === cause);
    if (cases.length === 0) return [];
    const [{ id, message }] = cases;
    return [`${name} forfeited ${plural(cases.length, "game")}: ${cause}`, `  ${id}: ${message}`].map(
      escapeControlCharacters,
    );
  });
}
