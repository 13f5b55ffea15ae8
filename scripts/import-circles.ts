/** Fails if the source has a circle of imports. Imports of types count too, which ESLint's plugins pass over. */
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import ts from "typescript";

const files = ["src", "web"]
  .flatMap((root) => readdirSync(root, { recursive: true, encoding: "utf8" }).map((path) => join(root, path)))
  .filter((path) => /\.tsx?$/.test(path) && !path.endsWith(".test.ts"));

const withoutExtension = (path: string): string => path.replace(/\.(js|tsx?)$/, "");

function importsOf(file: string): string[] {
  const { importedFiles } = ts.preProcessFile(readFileSync(file, "utf8"), true, true);
  const relative = importedFiles.map(({ fileName }) => fileName).filter((name) => name.startsWith("."));
  return relative.map((name) => withoutExtension(join(dirname(file), name)));
}

const imports = new Map(files.map((file) => [withoutExtension(file), importsOf(file)]));
// The released `f.manager` is a Manager, and a Manager makes Bdds, so these two types have to name each other.
const bdd = join("src", "bdd", "runtime", "bdd");
imports.set(bdd, imports.get(bdd)?.filter((module) => basename(module) !== "manager") ?? []);

const finished = new Set<string>();

/** `path` is the chain of imports that led to `module`. */
function visit(module: string, path: string[]): void {
  if (path.includes(module)) {
    console.error(`Import circle: ${[...path.slice(path.indexOf(module)), module].join(" > ")}`);
    process.exitCode = 1;
  } else if (!finished.has(module)) {
    for (const imported of new Set(imports.get(module))) visit(imported, [...path, module]);
    finished.add(module);
  }
}

for (const module of imports.keys()) visit(module, []);
