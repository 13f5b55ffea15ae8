/** Compiles a TypeScript or JavaScript entrant into one module. */
import type { BuildFailure, Loader, Plugin } from "esbuild";
import { isBuiltin } from "node:module";
import { isAbsolute, posix } from "node:path";
import { findAdapterFiles } from "../../../games/node/internal.js";
import type { Sources } from "../language.js";

/** Lets a CommonJS entrant, which becomes a module here, still require Node's own modules and find its folder. */
const PRELUDE = [
  'import { createRequire as abaxRequire } from "node:module"; const require = abaxRequire(import.meta.url);',
  'import { fileURLToPath as abaxPath } from "node:url"; const abaxFolder = abaxPath(new URL(".", import.meta.url));',
].join(" ");

const LOADERS: Record<string, Loader> = {
  ".ts": "ts",
  ".mts": "ts",
  ".js": "js",
  ".mjs": "js",
  ".cjs": "js",
  ".json": "json",
};
const NAMESPACE = "entrant";

/** As Node and TypeScript would: with its ending left out, as a folder, or as `.js` for a `.ts` file. */
function findImport({ files }: Sources, importer: string, specifier: string): string | undefined {
  const path = posix.join(posix.dirname(importer), specifier);
  const withEndings = (stem: string): string[] => Object.keys(LOADERS).map((ending) => stem + ending);
  const candidates = [path, ...withEndings(path), ...withEndings(posix.join(path, "index")), path.replace(/js$/, "ts")];
  return candidates.find((candidate) => files.has(candidate) && posix.extname(candidate) in LOADERS);
}

/** This runs outside the sandbox, so an import must never make the compiler read a file. */
function fromMemory(sources: Sources, libraryPath: string): Plugin {
  const library = `abax/${findAdapterFiles(sources.game).libraryName}`;
  return {
    name: "from-memory",
    setup(compiler) {
      compiler.onResolve({ filter: /(?:)/ }, ({ path, importer, kind }) => {
        if (kind === "entry-point") return { path: sources.main, namespace: NAMESPACE };
        if (path === library) return { path: libraryPath, external: true };
        if (isBuiltin(path) || isAbsolute(path) || path.startsWith("file:")) return { path, external: true };
        const found = path.startsWith(".") ? findImport(sources, importer, path) : undefined;
        if (found) return { path: found, namespace: NAMESPACE };
        const rule = sources.isArchive
          ? `an entrant may import only its own files, Node's modules and ${library}`
          : `an entrant is one file, and may import only Node's modules and ${library}. For several files, hand in a folder ${sources.name}-${sources.game}`;
        return { errors: [{ text: `cannot import ${path}: ${rule}` }] };
      });
      // With no resolveDir, not even a pattern such as import(`./${name}`) can reach the disk.
      compiler.onLoad({ filter: /(?:)/, namespace: NAMESPACE }, ({ path }) => ({
        contents: sources.files.get(path),
        loader: LOADERS[posix.extname(path).toLowerCase()],
      }));
    },
  };
}

/** `libraryPath` is what the module imports in place of `abax/LIBRARY`. */
export async function compile(sources: Sources, libraryPath: string): Promise<{ code: string } | { problem: string }> {
  const { build } = await import("esbuild");
  try {
    const { outputFiles } = await build({
      entryPoints: ["main"],
      bundle: true,
      write: false,
      format: "esm",
      platform: "node",
      target: "node20",
      sourcemap: "inline",
      sourcesContent: false,
      logLevel: "silent",
      banner: { js: PRELUDE },
      define: { __dirname: "abaxFolder" },
      plugins: [fromMemory(sources, libraryPath)],
    });
    return { code: outputFiles[0].text };
  } catch (error) {
    const first = (error as Partial<BuildFailure>).errors?.[0];
    if (!first?.location) throw error;
    return {
      problem: `${first.location.file.replace(`${NAMESPACE}:`, "")}, line ${first.location.line}: ${first.text}`,
    };
  }
}
