/** `abax league run` */
import type { LeagueForecast, LeagueOptions, LeagueReport } from "../../arena/index.js";
import { engineUsersNote, playLeague } from "../../arena/internal.js";
import { escapeControlCharacters } from "../../common/control-characters.js";
import { formatCount, formatSeconds, formatTable, plural } from "../../common/format.js";
import { pseudonymsNote } from "../arena/hand-ins.js";
import { type CompetitionFlags, reportInterruption, runCompetition } from "../arena/run-competition.js";
import { printResult } from "../output.js";
import { showForfeits } from "../tournament/show-report.js";

export type LeagueFlags = CompetitionFlags<LeagueOptions>;

export async function run(handIns: string, flags: LeagueFlags): Promise<void> {
  const onForecast = (forecast: LeagueForecast): void => console.error(showForecast(forecast));
  const report = await runCompetition(handIns, { ...flags, onForecast }, playLeague);
  printResult(flags, report, () => showLeague(report));
  if (report.status === "interrupted") reportInterruption();
}

function showForecast({ games, pairs, cpuSeconds, jobs }: LeagueForecast): string {
  const time =
    jobs === null
      ? `${formatSeconds(cpuSeconds)} of the workers' CPU time`
      : `${formatSeconds(cpuSeconds / Math.min(jobs, games))}, with ${plural(jobs, "game")} at a time`;
  return (
    `${plural(games, "game")} to play, at ${plural(pairs, "pair")} of games for each pairing.\n` +
    `If every move takes all of its --time, that may take ${time}.`
  );
}

function showLeague(report: LeagueReport): string {
  const { standings, games, played, reused, engineUsers, files } = report;
  const engineNote = escapeControlCharacters(engineUsersNote(engineUsers.map(({ name }) => name)));
  const disqualified = standings.filter((row) => row.disqualified).map(({ name }) => name);
  const [resultsFile, pageFile] = files;
  const ending = [
    ...describeChanges(report),
    disqualified.length > 0 ? `Disqualified for breaking the naming rule: ${disqualified.join(", ")}.` : "",
    `${plural(games.length, "game")}: ${formatCount(played)} played now, ${formatCount(reused)} reused.`,
    ...(files.length > 0
      ? [
          `The ranking is in ${resultsFile}`,
          `The page to post, with every game, is ${pageFile}`,
          pseudonymsNote(report.standings, resultsFile),
        ]
      : []),
  ];
  const endingText = ending.filter(Boolean).map(escapeControlCharacters).join("\n");
  return [showStandings(report), engineNote, showForfeits(games), endingText].filter(Boolean).join("\n\n");
}

function showStandings({ standings, format }: LeagueReport): string {
  if (standings.length === 0) return "";
  const header = ["Rank", "Entrant", "Could be", "Score", "Elo", "Won", "Drawn", "Lost", "Forfeits"];
  const rows = standings.map(({ rank, name, rankLow, rankHigh, score, elo, wins, draws, losses, forfeits }) => [
    String(rank),
    escapeControlCharacters(name),
    rankLow === rankHigh ? String(rankLow) : `${rankLow}-${rankHigh}`,
    score.toFixed(3),
    ...[Math.round(elo), wins, draws, losses, forfeits].map(String),
  ]);
  const notes = ['"Could be" gives the ranks that these games cannot tell apart. More --pairs narrow it.'];
  if (format === "by-strength") notes.push("Opponents were chosen by strength, so the rank follows Elo and not Score.");
  return `${formatTable([header, ...rows], "rlrrrrrrr")}\n\n${notes.join("\n")}`;
}

function describeChanges({ changes: { entered, replaced, removed } }: LeagueReport): string[] {
  const lists = { "New since the last run": entered, Replaced: replaced, "No longer in the league": removed };
  return Object.entries(lists).flatMap(([title, names]) => (names.length > 0 ? `${title}: ${names.join(", ")}.` : []));
}
