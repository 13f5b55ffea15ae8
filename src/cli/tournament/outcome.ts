/** A run's outcome, for people and as JSON. */
import type { GameSummary } from "../../arena/store/ledger.js";
import { resultsOf } from "../../arena/publish/results-csv.js";
import type { Outcome } from "../../arena/tournament/run.js";
import type { Teams } from "../../arena/intake/teams.js";
import { engineUsersNote } from "../../arena/publish/wording.js";
import { formatTable, plural } from "../../common/format.js";
import { escapeControlCharacters } from "../../common/control-characters.js";
import { showPlan } from "./show.js";

const MAX_MESSAGE_CHARACTERS = 100;

export function filesOf({ files }: Outcome): string[] {
  return files ? [files.results, files.page] : [];
}

export function outcomeData(outcome: Outcome, teams?: Teams): object {
  const { status, plan, games, engineUsers } = outcome;
  return {
    status,
    groups: plan.groups,
    brackets: plan.brackets,
    ranking: plan.ranking.map(({ name }) => name),
    results: resultsOf(plan.ranking, teams, engineUsers),
    engineUsers,
    games,
    notes: plan.notes,
    files: filesOf(outcome),
  };
}

export function showOutcome({ plan, games, files, engineUsers }: Outcome): string {
  const ending =
    files &&
    `${plural(games.length, "game")} played. The ranking is in ${files.results}\nThe page to post, with every game, is ${files.page}`;
  const engineNote = escapeControlCharacters(engineUsersNote(engineUsers.map(({ name }) => name)));
  return [showPlan(plan), engineNote, showForfeits(games), ending].filter(Boolean).join("\n\n");
}

/** A line for each entrant and cause, with the first such game to look at. */
function showForfeits(games: readonly GameSummary[]): string {
  const kinds = new Map<string, { name: string; cause: string; id: string; message: string; count: number }>();
  for (const { id, first, second, forfeits } of games) {
    for (const { player, cause, message } of forfeits) {
      const name = player === 0 ? first : second;
      const kind = kinds.get(`${name} ${cause}`) ?? { name, cause, id, message, count: 0 };
      kinds.set(`${name} ${cause}`, { ...kind, count: kind.count + 1 });
    }
  }
  const rows = [...kinds.keys()]
    .sort()
    .flatMap((key) => kinds.get(key) ?? [])
    .map(({ name, cause, count, id, message }) => {
      const cut = message.length > MAX_MESSAGE_CHARACTERS ? `${message.slice(0, MAX_MESSAGE_CHARACTERS)}...` : message;
      return [name, cause, String(count), id, escapeControlCharacters(cut.replace(/\s+/g, " "))];
    });
  return rows.length === 0 ? "" : formatTable([["Forfeits", "cause", "games", "first in", ""], ...rows], "llr");
}
