/** Gives Node something it can import: JavaScript as it is, TypeScript compiled in memory. */
import type { BuildFailure, Plugin } from "esbuild";
import { stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { InputError } from "../common/errors.js";

const TYPESCRIPT = /\.[cm]?tsx?$/;

/** Packages stay where they are installed, beside their own files. The compiled module has no folder to find them from. */
const packagesInPlace: Plugin = {
  name: "packages-in-place",
  setup(build) {
    build.onResolve({ filter: /^[^./]/ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData || kind === "entry-point") return undefined;
      const found = await build.resolve(path, { kind, resolveDir, pluginData: true });
      if (found.errors.length > 0 || found.external || !/\.[cm]?js$/.test(found.path)) return undefined;
      return { path: kind === "require-call" ? found.path : pathToFileURL(found.path).href, external: true };
    });
  },
};

async function compile(path: string): Promise<string> {
  const { build } = await import("esbuild");
  const url = JSON.stringify(pathToFileURL(path).href);
  try {
    const { outputFiles } = await build({
      entryPoints: [path],
      bundle: true,
      write: false,
      platform: "node",
      format: "esm",
      target: `node${process.versions.node}`,
      conditions: [],
      logLevel: "silent",
      define: { "import.meta.url": url, "import.meta.dirname": JSON.stringify(dirname(path)) },
      banner: { js: `const require = (await import("node:module")).createRequire(${url});` },
      plugins: [packagesInPlace],
    });
    return outputFiles[0].text;
  } catch (error) {
    const first = (error as Partial<BuildFailure>).errors?.[0];
    if (!first) throw error;
    throw new InputError(
      `${first.location ? `${first.location.file}, line ${first.location.line}` : path}: ${first.text}`,
    );
  }
}

export async function moduleUrl(file: string): Promise<string> {
  const path = resolve(file);
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile()) throw new InputError(`cannot read ${file}: ${found ? "it is not a file" : "no such file"}`);
  if (!TYPESCRIPT.test(path)) return pathToFileURL(path).href;
  return `data:text/javascript;base64,${Buffer.from(await compile(path)).toString("base64")}`;
}
