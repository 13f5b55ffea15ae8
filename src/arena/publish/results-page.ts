/** A finished tournament or league as one HTML file that asks for nothing else. The same records give the same bytes. */
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { findGame } from "../../games/internal.js";
import type { EngineUser } from "../entrants/engine-users.js";
import { type Pseudonyms, readPseudonyms } from "../intake/pseudonyms.js";
import type { LeaguePlan } from "../league/plan.js";
import type { LeagueSettings } from "../league/settings.js";
import { builtPath } from "../process/built-paths.js";
import { replayRecord } from "../records/parse-record.js";
import type { Plan } from "../tournament/plan.js";
import { publicLeague, readLeaguePseudonyms } from "./league-results.js";
import { moduleScript } from "./module-script.js";
import { PUBLIC_VERSION, type PublicGame, type PublicState } from "./public-types.js";
import { publicEngineUsers, publicGame, publicResult, publicSettings } from "./public-data.js";
import type { GameResult } from "../store/scheduled-game.js";
import { readRecord } from "../store/stored-games.js";
import type { Settings } from "../tournament/settings.js";

/** Built from web/tournament/posted.tsx. The bundler escapes whatever would end a script or style element. */
const readBuilt = (name: string): Promise<string> => readFile(builtPath(`report/${name}`), "utf8");

export async function formatPage(
  folder: string,
  settings: Settings,
  plan: Plan,
  engineUsers: readonly EngineUser[],
  showOutput = false,
): Promise<string> {
  const pseudonyms = await readPseudonyms(folder, settings.names, settings.added);
  const { results, games } = await readGames(folder, plan.games, showOutput, pseudonyms);
  const state: PublicState = {
    version: PUBLIC_VERSION,
    status: "finished",
    epoch: "posted",
    settings: publicSettings(settings, pseudonyms),
    results: [...results].map(([id, result]) => publicResult(id, result, pseudonyms)),
    live: [],
    engineUsers: publicEngineUsers(engineUsers, pseudonyms),
  };
  const gameBlocks = [...games].map(([id, game]) => dataBlock(`game-${id}`, game));
  return formatHtml("tournament", settings.game, [dataBlock("state", state), ...gameBlocks]);
}

export async function formatLeaguePage(
  folder: string,
  settings: LeagueSettings,
  plan: LeaguePlan,
  showOutput = false,
): Promise<string> {
  const pseudonyms = await readLeaguePseudonyms(folder, settings);
  const { results, games } = await readGames(folder, plan.games, showOutput, pseudonyms);
  const { state, recordIds } = publicLeague(settings, plan, results, "finished", pseudonyms);
  const gameBlocks = state.games.map(({ id }) =>
    dataBlock(`game-${id}`, { ...games.get(recordIds.get(id) as string), id }),
  );
  return formatHtml("league", settings.game, [dataBlock("state", state), ...gameBlocks]);
}

/** Both maps are by the record's id. */
async function readGames(
  folder: string,
  scheduled: readonly { id: string }[],
  showOutput: boolean,
  pseudonyms: Pseudonyms,
): Promise<{ results: Map<string, GameResult>; games: Map<string, PublicGame> }> {
  const results = new Map<string, GameResult>();
  const games = new Map<string, PublicGame>();
  // One record at a time, since most of a record is output that the page usually leaves out.
  for (const { id } of scheduled) {
    const record = await readRecord(folder, id);
    const stores = findGame(record.game).scores(replayRecord(record).at(-1));
    results.set(id, { winner: record.winner, stores, forfeits: record.forfeits });
    games.set(id, publicGame(record, showOutput, pseudonyms));
  }
  return { results, games };
}

async function formatHtml(kind: "tournament" | "league", game: string | undefined, blocks: string[]): Promise<string> {
  const [script, style] = await Promise.all([readBuilt("posted.js"), readBuilt("posted.css")]);
  // A module travels as data, where nothing in it can end an element. The page's own script then runs it.
  const module = moduleScript(game);
  const moduleBlocks = module === undefined ? [] : [dataBlock("module", module)];
  const allowedScripts = [script, module].filter((text) => text !== undefined).map(hashSource);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${allowedScripts.join(" ")}; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'">
<title>${escapeText(findGame(game).title)} ${kind}</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<noscript>This page needs JavaScript.</noscript>
<main></main>
${[...blocks, ...moduleBlocks].join("\n")}
<script>${script}</script>
</body>
</html>
`;
}

/** What a content security policy calls a script of this very text. */
function hashSource(script: string): string {
  return `'sha256-${createHash("sha256").update(script).digest("base64")}'`;
}

function escapeText(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

/** Without a `<`, no name can end the element. */
function dataBlock(id: string, data: object | string): string {
  return `<script type="application/json" id="${id}">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>`;
}
