/** Node takes longer to find and load many small modules than to run them, so whatever starts often is bundled. */
import { build, type Plugin } from "esbuild";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { basename, posix, relative, resolve, sep } from "node:path";

const OPTIONS = { bundle: true, format: "esm", platform: "node", packages: "external" } as const;

/** Makes modules behave in a bundle in `outdir` as they do in their own files. */
function keepModulePlaces(outdir: string): Plugin {
  const fromOutdir = (path: string): string => `./${relative(outdir, path).replaceAll(sep, posix.sep)}`;
  return {
    name: "keep-module-places",
    setup(bundler) {
      bundler.initialOptions.define = { "import.meta.url": "ownModuleUrl" };
      // InputError must be one class, in and out of bundles.
      bundler.onResolve({ filter: /common\/errors\.js$|^\.\.?\/errors\.js$/ }, ({ path, resolveDir }) => {
        const target = resolve(resolveDir, path);
        return target === resolve("dist/common/errors.js") ? { path: fromOutdir(target), external: true } : undefined;
      });
      // A module finds its threads' files and its data from its own URL.
      bundler.onLoad({ filter: /\.js$/ }, ({ path }) => {
        const source = readFileSync(path, "utf8");
        if (!source.includes("import.meta.url")) return undefined;
        // `define` must not replace the bundle's own URL here, so that is spelt in another way.
        const ownUrl = `new URL(${JSON.stringify(fromOutdir(path))}, Reflect.get(import.meta, "url")).href`;
        return { contents: `const ownModuleUrl = ${ownUrl};\n${source}` };
      });
    },
  };
}

/** Each command's code is a chunk of its own, which loads when the command runs. */
async function bundleCommand(): Promise<void> {
  await build({
    ...OPTIONS,
    entryPoints: ["dist/cli/main.js"],
    outdir: "dist/cli",
    chunkNames: "[name]-[hash]",
    splitting: true,
    allowOverwrite: true,
    plugins: [keepModulePlaces("dist/cli")],
  });
}

/** Every game starts two processes, and most Node entrants load one of these. */
async function bundleForEntrants(): Promise<void> {
  const entryPoints = {
    "library-bundle": "dist/mancala/index.js",
    "built-in-players-bundle": "dist/games/mancala/node/built-in-players.js",
  };
  const outdir = "dist/games/mancala";
  await build({ ...OPTIONS, entryPoints, outdir, plugins: [keepModulePlaces(outdir)] });
}

/** The entry points share chunks, so that `Bdd` and `Manager` are the same classes in all of them. */
async function bundleBdd(): Promise<void> {
  const entryPoints = {
    bundle: "dist/bdd/index.js",
    "fault-trees-bundle": "dist/bdd/models/fault-trees/index.js",
    "models-bundle": "dist/bdd/models/index.js",
    "puzzles-bundle": "dist/bdd/puzzles/index.js",
  };
  await build({
    ...OPTIONS,
    entryPoints,
    outdir: "dist/bdd",
    splitting: true,
    plugins: [keepModulePlaces("dist/bdd")],
  });
}

const HOST_SOURCE = /\/host\/[^/]+$/;

/** The entrants' hosts, from every host/ folder of src/, go in one that needs no other, so that the sandbox can hide the rest of Abax. */
async function buildHosts(): Promise<void> {
  const sources = readdirSync("src", { recursive: true, encoding: "utf8" })
    .map((path) => `src/${path.replaceAll(sep, posix.sep)}`)
    .filter((path) => HOST_SOURCE.test(path) && !path.endsWith(".test.ts"));
  await build({
    entryPoints: sources.filter((path) => path.endsWith(".ts")),
    entryNames: "[name]",
    outdir: "dist/hosts",
    outExtension: { ".js": ".mjs" },
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node20",
  });
  for (const path of sources) if (!path.endsWith(".ts")) copyFileSync(path, `dist/hosts/${basename(path)}`);
}

export async function buildBundles(): Promise<void> {
  await Promise.all([buildHosts(), bundleBdd(), bundleForEntrants(), bundleCommand()]);
}
