/** Prepares the entrants that run on Node: TypeScript, JavaScript and the built-ins. */
import type { BuildFailure, Plugin } from "esbuild";
import { isBuiltin } from "node:module";
import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import { parseBuiltIn } from "../../entrants/built-in-spec.js";
import { gameOfEntrant, type ProgramEntrant } from "../../entrants/entrant.js";
import { builtPath, hostPath } from "../../process/built-paths.js";
import type { LaunchContext, Preparation } from "../preparation.js";

/** Lets a CommonJS entrant, which becomes a module here, still require Node's own modules. */
const REQUIRE =
  'import { createRequire as abaxRequire } from "node:module"; const require = abaxRequire(import.meta.url);';

const ENTRANT_FILE = "entrant.mjs";
/** Stands for the game's library, so that one compiled entrant serves with the engine and without it. */
const LIBRARY_FILE = "abax-library.mjs";

/** The engine's kernel is optimised while it loads, and its JavaScript never, so that no move pays for compiling. */
const ENGINE_FLAGS = ["--no-opt", "--no-liftoff", "--no-wasm-lazy-compilation"];

function librarySource({ limits, gameFiles }: LaunchContext): string {
  const path = builtPath(limits.forbidEngine ? gameFiles.libraryWithoutEngine : gameFiles.library);
  return `export * from ${JSON.stringify(pathToFileURL(path).href)};\n`;
}

function hostCommand({ limits, gameFiles }: LaunchContext, flags: string[], ...args: string[]): string[] {
  return [
    process.execPath,
    `--max-old-space-size=${limits.memoryMegabytes}`,
    // Interrupting getmove skips Node's own bookkeeping, which would otherwise abort.
    "--no-force-async-hooks-checks",
    "--v8-pool-size=1",
    ...flags,
    hostPath("node-host.mjs"),
    builtPath(gameFiles.nodeAdapter),
    ...args,
  ];
}

export function prepareBuiltIn(text: string): Preparation {
  const spec = parseBuiltIn(text);
  const flags = spec.player === "engine" ? ENGINE_FLAGS : [];
  return {
    files: () => ({}),
    argv: (context) => hostCommand(context, flags, builtPath(context.gameFiles.builtInPlayers), JSON.stringify(spec)),
    reads: [],
    hosted: true,
  };
}

/** This runs outside the sandbox, so an import must never make the compiler read a file. */
function singleFile(library: string): Plugin {
  return {
    name: "single-file",
    setup: (compiler) =>
      compiler.onResolve({ filter: /(?:)/ }, ({ path }) => {
        if (path === library) return { path: `./${LIBRARY_FILE}`, external: true };
        if (isBuiltin(path) || isAbsolute(path) || path.startsWith("file:")) return { path, external: true };
        const text = `cannot import ${path}: an entrant is one file, and may import only Node's modules and ${library}`;
        return { errors: [{ text }] };
      }),
  };
}

export async function prepareNode({ kind, fileName, program }: ProgramEntrant): Promise<Preparation> {
  const { build } = await import("esbuild");
  try {
    const { outputFiles } = await build({
      // With no resolveDir, not even a pattern such as import(`./${name}`) can reach the disk.
      stdin: { contents: program, sourcefile: fileName, loader: kind === "typescript" ? "ts" : "js" },
      bundle: true,
      write: false,
      format: "esm",
      platform: "node",
      target: "node20",
      sourcemap: "inline",
      sourcesContent: false,
      logLevel: "silent",
      banner: { js: REQUIRE },
      plugins: [singleFile(`abax/${gameOfEntrant(fileName)}`)],
    });
    return {
      files: (context) => ({ [ENTRANT_FILE]: outputFiles[0].contents, [LIBRARY_FILE]: librarySource(context) }),
      argv: (context) => hostCommand(context, [], context.pathOf(ENTRANT_FILE)),
      reads: [],
      hosted: true,
    };
  } catch (error) {
    const first = (error as Partial<BuildFailure>).errors?.[0];
    if (!first?.location) throw error;
    return { problem: `${fileName}, line ${first.location.line}: ${first.text}` };
  }
}
