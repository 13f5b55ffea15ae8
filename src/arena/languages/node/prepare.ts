/** Prepares the entrants that run on Node: TypeScript, JavaScript and the built-ins. */
import { posix } from "node:path";
import { pathToFileURL } from "node:url";
import { type BuiltInSpec, TYPESCRIPT_STARTERS } from "../../../games/node/internal.js";
import { parseBuiltIn } from "../../entrants/built-in-spec.js";
import { builtPath, hostPath } from "../../process/built-paths.js";
import {
  courseVariables,
  GAME_FILE,
  type Language,
  type LaunchContext,
  type Preparation,
  type Sources,
} from "../language.js";
import { compile } from "./compile.js";

export const TYPESCRIPT: Language = {
  endings: [".ts"],
  mistakenEndings: [".mts"],
  starters: TYPESCRIPT_STARTERS,
  prepare,
};
export const JAVASCRIPT: Language = { endings: [".js", ".mjs"], mistakenEndings: [".cjs"], prepare };

/** An entrant's own hidden files are left out, so these two names are free. */
const ENTRANT_FILE = ".abax-entrant.mjs";
/** Stands for the game's library, so that one compiled entrant serves with the engine and without it. */
const LIBRARY_FILE = ".abax-library.mjs";
const WEIGHTS_FILE = "weights.json";

/** The engine's kernel is optimised while it loads, and its JavaScript never, so that no move pays for compiling. */
const ENGINE_FLAGS = ["--no-opt", "--no-liftoff", "--no-wasm-lazy-compilation"];

function librarySource({ limits, gameFiles }: LaunchContext): string {
  const path = builtPath(limits.forbidEngine ? gameFiles.libraryWithoutEngine : gameFiles.library);
  return `export * from ${JSON.stringify(pathToFileURL(path).href)};\n`;
}

/** V8 then collects garbage before it passes the limit on memory. */
function heapFlag({ limits }: LaunchContext): string {
  return `--max-old-space-size=${limits.memoryMegabytes}`;
}

/** With any flag of V8's, Node cannot use its precompiled modules and starts later. So the players that do not search get none. */
function builtInFlags({ player }: BuiltInSpec, context: LaunchContext): string[] {
  if (player === "random" || player === "greedy") return [];
  return [heapFlag(context), ...(player === "engine" ? ENGINE_FLAGS : [])];
}

function hostCommand({ limits, gameFiles, pathOf }: LaunchContext, flags: string[], ...args: string[]): string[] {
  return [
    process.execPath,
    // Interrupting getmove skips Node's own bookkeeping, which would otherwise abort.
    "--no-force-async-hooks-checks",
    "--v8-pool-size=1",
    ...flags,
    hostPath("node-host.mjs"),
    builtPath(gameFiles.nodeAdapter),
    pathOf(GAME_FILE),
    String(limits.memoryMegabytes),
    ...args,
  ];
}

export function prepareBuiltIn({
  spec: text,
  weights,
}: {
  spec: string;
  weights?: { contents: Uint8Array };
}): Preparation {
  const spec = parseBuiltIn(text);
  return {
    files: () => new Map(weights ? [[WEIGHTS_FILE, weights.contents]] : []),
    argv(context) {
      const settings = JSON.stringify({ ...spec, weights: weights && context.pathOf(WEIGHTS_FILE) });
      const flags = builtInFlags(spec, context);
      return hostCommand(context, flags, "built-in", builtPath(context.gameFiles.builtInPlayers), settings);
    },
    reads: [],
    hosted: true,
  };
}

async function prepare(sources: Sources): Promise<Preparation> {
  const compiled = await compile(sources, `./${LIBRARY_FILE}`);
  if ("problem" in compiled) return compiled;
  // The module stands beside the main file, so that paths from `import.meta.url` lead to the data files.
  const besideMain = (name: string): string => posix.join(posix.dirname(sources.main), name);
  return {
    files: (context) =>
      new Map<string, string | Uint8Array>(sources.isArchive ? sources.files : [])
        .set(besideMain(ENTRANT_FILE), compiled.code)
        .set(besideMain(LIBRARY_FILE), librarySource(context)),
    argv: (context) =>
      hostCommand(context, [heapFlag(context)], "entrant", context.pathOf(besideMain(ENTRANT_FILE)), sources.main),
    env: courseVariables(sources),
    reads: [],
    hosted: true,
  };
}
