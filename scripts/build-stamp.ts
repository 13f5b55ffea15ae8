/**
 * npm runs the build at every install, and at the first `npx abax`. A stamp says when there is nothing to do.
 * It holds a hash of what the last build read and a hash of what it wrote, so an interrupted build never matches.
 */
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const STAMP = join("dist", ".build-stamp");

const isGenerated = (path: string): boolean => path.endsWith(".generated.ts");
const isTest = (path: string): boolean => path.endsWith(".test.ts");

/** Runs `build` unless the project in the folder `root` is as the last build left it. */
export async function buildIfStale(root: string, build: () => Promise<void>): Promise<void> {
  const stampPath = join(root, STAMP);
  // The inputs are hashed first, so that a source edited during the build causes another.
  const inputsHash = hashFiles(root, inputs(root));
  const currentStamp = (): string => `${inputsHash} ${hashFiles(root, outputs(root))}\n`;
  if (existsSync(stampPath) && readFileSync(stampPath, "utf8") === currentStamp()) return;
  await build();
  writeFileSync(stampPath, currentStamp());
}

function inputs(root: string): string[] {
  const sources = ["src", "web", "scripts"].flatMap((folder) => pathsUnder(root, folder));
  // The lock lists this package and every dependency. Their own manifests say which versions are really installed.
  const lock = JSON.parse(readFileSync(join(root, "package-lock.json"), "utf8")) as { packages: object };
  return [
    ...sources.filter((path) => !isGenerated(path) && !isTest(path)),
    ...Object.keys(lock.packages).map((folder) => join(folder, "package.json")),
    "tsconfig.json",
    "tsconfig.build.json",
  ];
}

function outputs(root: string): string[] {
  return [...pathsUnder(root, "src").filter(isGenerated), ...pathsUnder(root, "dist").filter((path) => path !== STAMP)];
}

function pathsUnder(root: string, folder: string): string[] {
  if (!existsSync(join(root, folder))) return [];
  return readdirSync(join(root, folder), { recursive: true, encoding: "utf8" }).map((path) => join(folder, path));
}

/** Hashes the names and contents of those paths that are files. */
function hashFiles(root: string, paths: string[]): string {
  const hash = createHash("sha256");
  for (const path of paths.sort()) {
    if (!statSync(join(root, path), { throwIfNoEntry: false })?.isFile()) continue;
    const contents = readFileSync(join(root, path));
    hash.update(`${path}\0${contents.length}\0`).update(contents);
  }
  return hash.digest("hex");
}
