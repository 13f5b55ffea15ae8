/** A finished tournament or league as one HTML file that asks for nothing else. The same records give the same bytes. */
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { findGame, isKnownGame, moduleOf } from "../../games/internal.js";
import type { Publication } from "../competition/format.js";
import type { Pseudonyms } from "../intake/pseudonyms.js";
import { builtPath } from "../process/built-paths.js";
import { readRecord } from "../store/stored-games.js";
import { publicGame } from "./public-data.js";
import { type Feedback, MODULE_PROPERTY, type PublicGame } from "./public-types.js";

/** Built from web/tournament/posted.tsx. The bundler escapes whatever would end a script or style element. */
const readBuilt = (name: string): Promise<string> => readFile(builtPath(`report/${name}`), "utf8");

interface PageOptions {
  kind: string;
  game: string;
  showOutput: boolean;
  pseudonyms: Pseudonyms;
}

export async function formatPage(
  folder: string,
  { state, recordIds }: Publication,
  { kind, game, showOutput, pseudonyms }: PageOptions,
): Promise<string> {
  const blocks = [dataBlock("state", state)];
  // One record at a time, since most of a record is output that the page usually leaves out.
  for (const { id } of "kind" in state ? state.games : state.results) {
    const record = await readRecord(folder, recordIds.get(id) as string);
    blocks.push(dataBlock(`game-${id}`, { ...publicGame(record, showOutput, pseudonyms), id }));
  }
  return formatHtml(kind, game, blocks);
}

/** One student's private page. It has the same script as the posted page. */
export function formatFeedbackPage(feedback: Feedback, games: readonly PublicGame[]): Promise<string> {
  const blocks = [dataBlock("state", feedback), ...games.map((game) => dataBlock(`game-${game.id}`, game))];
  return formatHtml("feedback", feedback.game, blocks);
}

async function formatHtml(kind: string, game: string, blocks: string[]): Promise<string> {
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

/**
 * A game's module as a script, which web/tournament/load-game.ts runs. Undefined unless `key` is that of a module that has been loaded. The script only leaves the module's function on its
 * own element, for the page to call.
 */
export function moduleScript(key: string | undefined): string | undefined {
  const module = key !== undefined && isKnownGame(key) ? moduleOf(key) : undefined;
  return module && `document.currentScript.${MODULE_PROPERTY} = ${module.code}`;
}
