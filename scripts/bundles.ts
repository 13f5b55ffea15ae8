/** Node takes longer to find and load thirty small modules than to run them, so two entry points are each made one file. */
import { build } from "esbuild";
import { copyFileSync, readdirSync } from "node:fs";
import { basename, dirname, posix, relative, resolve, sep } from "node:path";

/** These stay on their own: InputError must be one class, and the other finds package.json from its own place. */
const SHARED = /common\/(errors|node\/package)\.js$/;

/** Packages, and whatever is imported on demand, are left where they are. */
async function bundle(entry: string, outfile: string): Promise<void> {
  const fromOutfile = (path: string): string => `./${relative(dirname(outfile), path).replaceAll(sep, posix.sep)}`;
  await build({
    entryPoints: [entry],
    outfile,
    allowOverwrite: true,
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
    plugins: [
      {
        name: "left-apart",
        setup: (bundler) =>
          bundler.onResolve({ filter: /^\./ }, ({ path, kind, resolveDir }) => {
            if (kind === "entry-point" || (kind !== "dynamic-import" && !SHARED.test(path))) return undefined;
            return { path: fromOutfile(resolve(resolveDir, path)), external: true };
          }),
      },
    ],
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
  await Promise.all([
    buildHosts(),
    bundle("dist/bdd/index.js", "dist/bdd/bundle.js"),
    bundle("dist/cli/main.js", "dist/cli/main.js"),
  ]);
}
