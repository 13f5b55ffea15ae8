import { build } from "esbuild";
import { zipSync } from "fflate";
import { readFile } from "node:fs/promises";
import { join, posix } from "node:path";
import { fileURLToPath } from "node:url";
import type { Files } from "../files.js";

const BUILT = fileURLToPath(new URL("../..", import.meta.url));

/** Rewrites the relative imports of the module at `path`, so that it can stand at the root of the build. */
function withImportsFromRoot(code: string, path: string): string {
  return code.replace(
    /from "(\.[^"]*)"/g,
    (_, target: string) => `from "./${posix.join(posix.dirname(path), target)}"`,
  );
}

/**
 * A folder `source` that runs by itself: a main program, and the built modules that it imports, comments and all.
 * `main` is a path in the build.
 */
export async function sourceFolder(main: string): Promise<Files> {
  const { metafile } = await build({
    entryPoints: [main],
    absWorkingDir: BUILT,
    bundle: true,
    platform: "node",
    format: "esm",
    metafile: true,
    write: false,
  });
  const files: Files = {
    "source/package.json": '{ "type": "module" }\n',
    "source/LICENSE": await readFile(join(BUILT, "../LICENSE")),
  };
  for (const path of Object.keys(metafile.inputs)) {
    const code = await readFile(join(BUILT, path), "utf8");
    if (path === main) files["source/main.js"] = withImportsFromRoot(code, main);
    else files[`source/${path}`] = code;
  }
  return files;
}

export function zip(files: Files): Uint8Array {
  const entries = Object.entries(files).map(([path, contents]) => [path, Buffer.from(contents)] as const);
  // Marked as Unix files, or Info-ZIP reads the names in a DOS code page.
  return zipSync(Object.fromEntries(entries), { os: 3, attrs: 0o100644 << 16 });
}
