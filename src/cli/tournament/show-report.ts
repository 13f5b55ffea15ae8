/** A run's report in the terminal. */
import type { TournamentReport } from "../../arena/index.js";
import { engineUsersNote, type Plan } from "../../arena/publish/internal.js";
import { formatTable, plural } from "../../common/format.js";
import { escapeControlCharacters } from "../../common/control-characters.js";
import { pseudonymsNote } from "../arena/hand-ins.js";
import { showPlan } from "./show-plan.js";

const MAX_MESSAGE_CHARACTERS = 100;

export function showReport(
  { status, games, files, engineUsers, notes, results }: TournamentReport,
  plan: Plan,
  game: string,
): string {
  const [resultsFile, pageFile] = files;
  const ending =
    status === "finished" &&
    `${plural(games.length, "game")} played. The ranking is in ${resultsFile}\nThe page to post, with every game, is ${pageFile}`;
  const engineNote = escapeControlCharacters(engineUsersNote(engineUsers.map(({ name }) => name)));
  // The notes that are not the plan's are for the instructor to act on, so they come last.
  const advice = notes.filter((note) => !plan.notes.includes(note)).map(escapeControlCharacters);
  const endingText = [ending, pseudonymsNote(results, resultsFile)].filter(Boolean).join("\n");
  return [showPlan(plan, game), engineNote, showForfeits(games), endingText, ...advice].filter(Boolean).join("\n\n");
}

/** A line for each entrant and cause, with the first such game to look at. */
export function showForfeits(games: TournamentReport["games"]): string {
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
