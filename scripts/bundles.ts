/** Node takes longer to find and load thirty small modules than to run them, so two entry points are each made one file. */
import { build } from "esbuild";
import { copyFileSync, readdirSync } from "node:fs";
import { dirname, posix, relative, resolve, sep } from "node:path";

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

/** The entrants' hosts go in a folder that needs no other, so that the sandbox can hide the rest of Abax. */
async function buildHosts(): Promise<void> {
  const source = "src/arena/players";
  await build({
    entryPoints: ["node-host", "node-watchdog", "rules-without-engine"].map((name) => `${source}/${name}.ts`),
    outdir: "dist/hosts",
    outExtension: { ".js": ".mjs" },
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node20",
  });
  for (const name of readdirSync(source))
    if (name.endsWith(".ss")) copyFileSync(`${source}/${name}`, `dist/hosts/${name}`);
}

export async function buildBundles(): Promise<void> {
  await Promise.all([
    buildHosts(),
    bundle("dist/bdd/index.js", "dist/bdd/bundle.js"),
    bundle("dist/cli/main.js", "dist/cli/main.js"),
  ]);
}
