/** Builds the browser app into dist/web: one flat folder of static files that name each other by relative paths. */
import { build, type BuildOptions } from "esbuild";
import { copyFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

const OUT = "dist/web";
const COMMON: BuildOptions = {
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome123", "firefox120", "safari17.5"],
  outdir: OUT,
  entryNames: "[name]",
  logLevel: "warning",
};

export async function buildWeb(): Promise<void> {
  const sources = readdirSync("web", { recursive: true, encoding: "utf8" }).map((path) => join("web", path));
  const workers = sources.filter((path) => path.endsWith(".worker.ts"));
  await Promise.all([
    build({ ...COMMON, entryPoints: ["web/main.tsx"], splitting: true }),
    build({ ...COMMON, entryPoints: workers }),
    // What a finished tournament's one HTML file carries inside it.
    build({ ...COMMON, entryPoints: ["web/tournament/posted.tsx"], format: "iife", outdir: "dist/report" }),
  ]);
  for (const name of ["index.html", "icon.svg"]) copyFileSync(join("web", name), join(OUT, name));
}
