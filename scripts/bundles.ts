/** Node takes longer to find and load thirty small modules than to run them, so the command and the BDD library are bundled. */
import { build, type Plugin } from "esbuild";
import { copyFileSync, readdirSync } from "node:fs";
import { basename, dirname, posix, relative, resolve, sep } from "node:path";

/** These stay on their own: InputError must be one class, and the other finds package.json from its own place. */
const SHARED = /common\/(errors|node\/package)\.js$/;

const OPTIONS = { bundle: true, format: "esm", platform: "node", packages: "external" } as const;

/** Leaves shared modules, and whatever is imported on demand, where they are. `outdir` is the bundle's folder. */
function leaveApart(outdir: string): Plugin {
  const fromOutdir = (path: string): string => `./${relative(outdir, path).replaceAll(sep, posix.sep)}`;
  return {
    name: "left-apart",
    setup: (bundler) =>
      bundler.onResolve({ filter: /^\./ }, ({ path, kind, resolveDir }) => {
        if (kind === "entry-point" || (kind !== "dynamic-import" && !SHARED.test(path))) return undefined;
        return { path: fromOutdir(resolve(resolveDir, path)), external: true };
      }),
  };
}

async function bundle(entry: string, outfile: string): Promise<void> {
  await build({
    ...OPTIONS,
    entryPoints: [entry],
    outfile,
    allowOverwrite: true,
    plugins: [leaveApart(dirname(outfile))],
  });
}

/** The entry points share chunks, so that `Bdd` and `Manager` are the same classes in all of them. */
async function bundleBdd(): Promise<void> {
  const entryPoints = {
    bundle: "dist/bdd/index.js",
    "models-bundle": "dist/bdd/models/index.js",
    "puzzles-bundle": "dist/bdd/puzzles/index.js",
  };
  await build({ ...OPTIONS, entryPoints, outdir: "dist/bdd", splitting: true, plugins: [leaveApart("dist/bdd")] });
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
  await Promise.all([buildHosts(), bundleBdd(), bundle("dist/cli/main.js", "dist/cli/main.js")]);
}
