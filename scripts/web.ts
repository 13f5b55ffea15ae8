/** Builds the browser app into dist/web: one flat folder of static files that name each other by relative paths. */
import { build, type BuildOptions } from "esbuild";
import { appendFileSync, copyFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { licencesOf } from "./licences.js";

const OUT = "dist/web";
const COMMON = {
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome123", "firefox120", "safari17.5"],
  outdir: OUT,
  entryNames: "[name]",
  logLevel: "warning",
  metafile: true,
} satisfies BuildOptions;

export async function buildWeb(): Promise<void> {
  const sources = readdirSync("web", { recursive: true, encoding: "utf8" }).map((path) => join("web", path));
  const workers = sources.filter((path) => path.endsWith(".worker.ts"));
  const [page, background, posted] = await Promise.all([
    build({ ...COMMON, entryPoints: ["web/main.tsx"], splitting: true }),
    build({ ...COMMON, entryPoints: workers, splitting: true }),
    // What a finished tournament's one HTML file carries inside it.
    build({ ...COMMON, entryPoints: ["web/tournament/posted.tsx"], format: "iife", outdir: "dist/report" }),
  ]);
  writeFileSync(join(OUT, "licences.txt"), licencesOf([page.metafile, background.metafile]));
  appendFileSync("dist/report/posted.js", `/*\n${licencesOf([posted.metafile])}\n*/\n`);
  for (const name of ["index.html", "icon.svg"]) copyFileSync(join("web", name), join(OUT, name));
}
