/**
 * Recognises entrants that play with Abax's own engine or solver, without running them. It cannot recognise a copy of
 * the engine's source, or an import whose name is computed.
 */
import type { BuildFailure, Loader, Plugin } from "esbuild";
import type { EngineUse } from "../../node/support.js";

const LIBRARY = "abax/mancala";
const ENGINE_EXPORTS = ["analyseGame", "Engine", "getmove", "getfinalmove", "solve"];

/** Definitions of the Scheme export. They stay when a student changes its name and strips its comments. */
const EXPORT_DEFINITIONS = ["follows-by-a-reply?", "impatience-at-root", "advance-root!", "thinking-microseconds"];
const ENOUGH_EXPORT_DEFINITIONS = 3;

/** It goes by the contents alone, since a game's record gives a program's hash but not its language. */
export async function findEngineUse(program: Uint8Array): Promise<EngineUse | undefined> {
  const text = new TextDecoder().decode(program);
  const definitions = EXPORT_DEFINITIONS.filter((name) => text.includes(name));
  if (definitions.length >= ENOUGH_EXPORT_DEFINITIONS) return "scheme-export";
  if (!text.includes(LIBRARY)) return undefined;
  const code = (await reachableCode(text, "js")) ?? (await reachableCode(text, "ts"));
  return code !== undefined && reachesEngine(code) ? "library" : undefined;
}

/** The program, without comments and without what tree shaking finds unused. Undefined if it does not compile. */
async function reachableCode(source: string, loader: Loader): Promise<string | undefined> {
  const { build } = await import("esbuild");
  const libraryExports = Object.keys(await import("../../../mancala/index.js")).map(
    (name) => `${ENGINE_EXPORTS.includes(name) ? "abaxEngine" : "abaxRules"} as ${name}`,
  );
  const libraryStub = `function abaxEngine() {} function abaxRules() {} export { ${libraryExports.join(", ")} };`;
  // Every import is a stub or external, and no module has a resolveDir, so the compiler reads no file.
  const inMemory: Plugin = {
    name: "in-memory",
    setup: (compiler) => {
      compiler.onResolve({ filter: /(?:)/ }, ({ path, namespace, kind }) => {
        if (namespace !== "entrant") return { path: "entrant", namespace: "entrant" };
        if (path === LIBRARY && kind === "import-statement") return { path: "abaxLibrary", namespace: "library" };
        return { path, external: true };
      });
      compiler.onLoad({ filter: /(?:)/, namespace: "entrant" }, () => ({ contents: source, loader }));
      compiler.onLoad({ filter: /(?:)/, namespace: "library" }, () => ({ contents: libraryStub }));
    },
  };
  try {
    const { outputFiles } = await build({
      // The referee calls no other export.
      stdin: { contents: 'import * as it from "entrant"; export default [it.getmove, it.getfinalmove, it.default];' },
      bundle: true,
      write: false,
      format: "esm",
      platform: "node",
      minifyWhitespace: true,
      legalComments: "none",
      logLevel: "silent",
      plugins: [inMemory],
    });
    return outputFiles[0].text;
  } catch (error) {
    if ((error as Partial<BuildFailure>).errors) return undefined;
    throw error;
  }
}

/** The name that esbuild gives the stub's module object. */
const MODULE_OBJECT = "abaxLibrary_exports";
const STUB_DEFINITIONS = /function abaxEngine\(\)|__export\(abaxLibrary_exports,\{[^}]*\}\)/g;
const IMPORT_WITH_CALLBACK = /import\("abax\/mancala"\)\.then\((?:async ?)?(?:function)?\(?(\{[^{}]*\}|[\w$]+)\)?/g;
const IMPORT_EXPRESSION =
  /\(await import\("abax\/mancala"\)\)(?=\.)|(?:(?:await )?import|[\w$]*require\d*)\("abax\/mancala"\)/g;
/** A string on one line. Without this, a word in a message could pass for a variable. */
const STRING = /"(?:[^"\\\n]|\\.)*"/g;

/**
 * Tree shaking settles static imports. It keeps everything once the module is a value, as with `require` and `import()`,
 * so this follows that value through `code`, which esbuild has put into one spelling.
 */
function reachesEngine(code: string): boolean {
  const plain = code
    .replace(STUB_DEFINITIONS, "")
    .replace(IMPORT_WITH_CALLBACK, (_, parameter: string) => `;${parameter}=${MODULE_OBJECT};`)
    .replace(IMPORT_EXPRESSION, MODULE_OBJECT)
    .replace(STRING, '""');
  if (/\babaxEngine\b/.test(plain)) return true;

  // The loop below adds each variable that the module is assigned to.
  const aliases = new Set([MODULE_OBJECT]);
  const words = new Map<string, number[]>();
  for (const { 0: word, index } of plain.matchAll(/(?<![\w$]|[^.]\.)[\w$]+/g)) {
    const places = words.get(word) ?? [];
    places.push(index);
    words.set(word, places);
  }
  for (const alias of aliases) {
    for (const at of words.get(alias) ?? []) {
      const use = classifyUse(plain, at, at + alias.length);
      if (use === "engine") return true;
      if (use !== "harmless") aliases.add(use.alias);
    }
  }
  return false;
}

/** Enough characters for a pattern that takes every export apart. */
const CONTEXT_CHARACTERS = 600;

/** What is done with the module's variable from `start` to `end`. To pass the module on whole counts as using the engine. */
function classifyUse(code: string, start: number, end: number): "engine" | "harmless" | { alias: string } {
  const before = code.slice(Math.max(0, start - CONTEXT_CHARACTERS), start);
  const after = code.slice(end, end + CONTEXT_CHARACTERS);
  const property = /^\??\.([\w$]+)/.exec(after)?.[1];
  if (property) return ENGINE_EXPORTS.includes(property) ? "engine" : "harmless";
  const isDeclaration = /\b(?:let|var) (?:[\w$]+,)*$/.test(before);
  const isAssignedOrTested = /^(?:[=:]|!=|\?\?=|\|\|=|&&|\?(?![.?]))/.test(after) || /(?:!|typeof )$/.test(before);
  if (isDeclaration || isAssignedOrTested || (before.endsWith("if(") && after.startsWith(")"))) return "harmless";
  const pattern = /\{([^{}]*)\}=$/.exec(before)?.[1];
  if (pattern !== undefined) {
    const keys = pattern.split(",").map((part) => part.split(/[:=]/)[0]);
    return keys.some((key) => ENGINE_EXPORTS.includes(key) || key.startsWith("...")) ? "engine" : "harmless";
  }
  const alias = /(?<![\w$.])([\w$]+)(?:\?\?|\|\|)?=$/.exec(before)?.[1];
  return alias ? { alias } : "engine";
}
