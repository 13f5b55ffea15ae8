import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import { builtinModules } from "node:module";
import tseslint from "typescript-eslint";
import layers from "./scripts/eslint-layers.js";

const tests = ["**/*.test.ts", "test/**"];
const kernels = ["src/**/kernel/**"];
/** These run in a browser and load no package. What needs Node goes in their node/ folders. */
const portable = ["common", "maxsum", "board", "bdd", "mancala", "games"];
const nodeOnly = ["growth", "arena", "kgp", "report", "cli"];

/** Selectors that match static and dynamic imports alike. */
function forbidImport(pattern, message) {
  const importers = ":matches(ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration)";
  return { selector: `${importers} > Literal.source[value=/${pattern.replaceAll("/", "\\u002F")}/]`, message };
}

function importRules(folder) {
  const restrict = (files, ...rules) => ({
    files: [files],
    ignores: tests,
    rules: { "no-restricted-syntax": ["error", ...rules] },
  });
  if (!portable.includes(folder)) {
    const bareBuiltins = builtinModules.filter((name) => !name.includes("/")).join("|");
    return [restrict(`src/${folder}/**`, forbidImport(`^(${bareBuiltins})$`, "Use the node: prefix."))];
  }
  return [
    restrict(`src/${folder}/**`, forbidImport("^[^.]|/node/", `${folder} runs in a browser and loads no package.`)),
    // An entrant's source is examined with esbuild, which games therefore may load.
    restrict(
      `src/${folder}/**/{node,host}/**`,
      forbidImport(folder === "games" ? "^(?!\\.|node:|esbuild$)" : "^(?!\\.|node:)", `${folder} loads no package.`),
    ),
    {
      files: [`src/${folder}/**`],
      ignores: [...tests, `src/${folder}/**/{node,host}/**`],
      rules: { "no-restricted-globals": ["error", "process", "Buffer", "require"] },
    },
  ];
}

export default defineConfig(
  { ignores: ["dist", "abax-output", "**/*.generated.ts", "test/samples"] },
  js.configs.recommended,
  tseslint.configs.strict,
  { files: ["**/*.{js,mjs}"], languageOptions: { globals: { console: "readonly", process: "readonly" } } },
  {
    files: ["{src,web,bench,scripts}/**/*.{ts,tsx}"],
    ignores: tests,
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  {
    files: ["{src,web,bench,scripts}/**/*.{ts,tsx}"],
    ignores: [...tests, ...kernels],
    extends: [tseslint.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true } },
  },
  {
    files: ["web/**/*.{ts,tsx}"],
    ignores: tests,
    rules: {
      "no-restricted-syntax": ["error", forbidImport("^node:|/node/|/src/cli/", "The app runs in a browser.")],
      "no-restricted-globals": ["error", "process", "Buffer", "require"],
    },
  },
  { files: ["src/**", "web/**/*.{ts,tsx}"], ignores: [...tests, "src/cli/**"], rules: { "no-console": "error" } },
  {
    files: kernels,
    rules: {
      // @inline parses only on a static method, and 64-bit literals are exact in AssemblyScript.
      "@typescript-eslint/no-extraneous-class": "off",
      "no-loss-of-precision": "off",
    },
  },
  {
    files: tests,
    rules: {
      "@typescript-eslint/no-non-null-assertion": "off",
      "no-restricted-properties": [
        "error",
        { object: "vi", property: "mock", message: "Test files share their modules. Use vi.spyOn." },
      ],
    },
  },
  {
    files: ["src/**/*.ts", "web/**/*.{ts,tsx}"],
    ignores: tests,
    plugins: { abax: { rules: { layers } } },
    rules: { "abax/layers": "error" },
  },
  [...portable, ...nodeOnly].flatMap(importRules),
  // Unlike the other node/ folders, this one loads a package: csv-parse, to read tables.
  { files: ["src/maxsum/node/**"], rules: { "no-restricted-syntax": "off" } },
  // This reader has an entry point of its own, so that the rest of bdd needs no XML parser.
  { files: ["src/bdd/models/fault-trees/xml.ts"], rules: { "no-restricted-syntax": "off" } },
  { files: ["src/**/example-main.ts"], rules: { "no-console": "off" } },
);
