/** A finished tournament or league as one HTML file that asks for nothing else. The same records give the same bytes. */
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { findGame } from "../../games/internal.js";
import type { EngineUser } from "../entrants/engine-users.js";
import type { LeaguePlan } from "../league/plan.js";
import type { LeagueSettings } from "../league/settings.js";
import { builtPath } from "../process/built-paths.js";
import { replayRecord } from "../records/parse-record.js";
import type { Plan } from "../tournament/plan.js";
import { leagueResults } from "./league-results.js";
import { moduleScript } from "./module-script.js";
import { PUBLIC_VERSION, type PublicResult, type PublicState } from "./public-types.js";
import { publicGame, publicResult, publicSettings } from "./public-data.js";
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
  const { results, gameBlocks } = await readGames(folder, plan.games, showOutput);
  const state: PublicState = {
    version: PUBLIC_VERSION,
    status: "finished",
    epoch: "posted",
    settings: publicSettings(settings),
    results,
    live: [],
    engineUsers: engineUsers.map(({ name }) => name),
  };
  return formatHtml("tournament", settings.game, [dataBlock("state", state), ...gameBlocks]);
}

export async function formatLeaguePage(
  folder: string,
  settings: LeagueSettings,
  plan: LeaguePlan,
  showOutput = false,
): Promise<string> {
  const { results, gameBlocks } = await readGames(folder, plan.games, showOutput);
  const state = leagueResults(settings, plan, new Map(results.map((result) => [result.id, result])), "finished");
  return formatHtml("league", settings.game, [dataBlock("state", state), ...gameBlocks]);
}

async function readGames(
  folder: string,
  games: readonly { id: string }[],
  showOutput: boolean,
): Promise<{ results: PublicResult[]; gameBlocks: string[] }> {
  const results: PublicResult[] = [];
  const gameBlocks: string[] = [];
  // One record at a time, since most of a record is output that the page usually leaves out.
  for (const { id } of games) {
    const record = await readRecord(folder, id);
    const stores = findGame(record.game).scores(replayRecord(record).at(-1));
    results.push(publicResult(id, { ...record, stores }));
    gameBlocks.push(dataBlock(`game-${id}`, publicGame(record, showOutput)));
  }
  return { results, gameBlocks };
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
