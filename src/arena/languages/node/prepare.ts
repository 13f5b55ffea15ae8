/** Prepares the entrants that run on Node: TypeScript, JavaScript and the built-ins. */
import type { BuildFailure, Plugin } from "esbuild";
import { isBuiltin } from "node:module";
import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import type { ProgramEntrant } from "../../entrants/entrant.js";
import type { Limits } from "../../records/game-record.js";
import { parseBuiltIn } from "../../entrants/built-in-spec.js";
import { builtPath, hostPath, type Preparation } from "../preparation.js";

/** Lets a CommonJS entrant, which becomes a module here, still require Node's own modules. */
const REQUIRE =
  'import { createRequire as abaxRequire } from "node:module"; const require = abaxRequire(import.meta.url);';

const ENTRANT_FILE = "entrant.mjs";
/** Stands for `abax/mancala`, so that one compiled entrant serves with the engine and without it. */
const LIBRARY_FILE = "abax-mancala.mjs";

function librarySource({ forbidEngine }: Limits): string {
  const path = forbidEngine ? hostPath("rules-without-engine.mjs") : builtPath("mancala/index.js");
  return `export * from ${JSON.stringify(pathToFileURL(path).href)};\n`;
}

function hostCommand({ memoryMegabytes }: Limits, flags: string[], ...args: string[]): string[] {
  return [
    process.execPath,
    `--max-old-space-size=${memoryMegabytes}`,
    // Interrupting getmove skips Node's own bookkeeping, which would otherwise abort.
    "--no-force-async-hooks-checks",
    "--v8-pool-size=1",
    ...flags,
    hostPath("node-host.mjs"),
    ...args,
  ];
}

export function prepareBuiltIn(spec: string): Preparation {
  // The engine's kernel is optimised while it loads, and its JavaScript never, so that no move pays for compiling.
  const flags =
    parseBuiltIn(spec).player === "engine" ? ["--no-opt", "--no-liftoff", "--no-wasm-lazy-compilation"] : [];
  const builtIns = builtPath("arena/players/built-ins.js");
  return {
    files: () => ({}),
    argv: ({ limits }) => hostCommand(limits, flags, "built-in", builtIns, spec),
    reads: [],
    hosted: true,
  };
}

/** This runs outside the sandbox, so an import must never make the compiler read a file. */
const singleFile: Plugin = {
  name: "single-file",
  setup: (compiler) =>
    compiler.onResolve({ filter: /(?:)/ }, ({ path }) => {
      if (path === "abax/mancala") return { path: `./${LIBRARY_FILE}`, external: true };
      if (isBuiltin(path) || isAbsolute(path) || path.startsWith("file:")) return { path, external: true };
      return {
        errors: [
          {
            text: `cannot import ${path}: an entrant is one file, and may import only Node's modules and abax/mancala`,
          },
        ],
      };
    }),
};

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
      plugins: [singleFile],
    });
    return {
      files: (limits) => ({ [ENTRANT_FILE]: outputFiles[0].contents, [LIBRARY_FILE]: librarySource(limits) }),
      argv: ({ limits, pathOf }) => hostCommand(limits, [], "module", pathOf(ENTRANT_FILE)),
      reads: [],
      hosted: true,
    };
  } catch (error) {
    const first = (error as Partial<BuildFailure>).errors?.[0];
    if (!first?.location) throw error;
    return { problem: `${fileName}, line ${first.location.line}: ${first.text}` };
  }
}
