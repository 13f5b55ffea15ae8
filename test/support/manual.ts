import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { root } from "./cli.js";

const docs = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));

/** The README first. */
export const pages = ["README.md", ...docs.map((name) => `docs/${name}`)].map((name) => ({
  name,
  text: readFileSync(join(root, name), "utf8"),
}));

export function blocksOf(text, language) {
  return [...text.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map((block) => block[1]);
}

/** Each shell block, with the text block that directly follows it, which shows its output. */
export function examplesOf(text) {
  const pattern = /^```sh\n((?:(?!```).*\n)*)```\n(?:\n```text( varies)?\n((?:(?!```).*\n)*)```)?/gm;
  return [...text.matchAll(pattern)].map(([, script, varies, output]) => ({
    script,
    shown: output === undefined ? undefined : { output, varies: varies !== undefined },
  }));
}

const linesOf = (text) =>
  text
    .split("\n")
    .map((line) => line.trim().replace(/\s+/g, " "))
    .filter((line) => line !== "" && line !== "…");

/**
 * The lines shown must be printed, in that order, and "…" stands for any text. A block marked `varies` depends on the
 * clock or the machine, so only its first line is checked, with any numbers in place of those shown.
 */
export function expectShown({ output, varies }, printed) {
  let rest = linesOf(printed);
  for (const line of linesOf(output).slice(0, varies ? 1 : undefined)) {
    const literal = line.replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replaceAll("…", ".*");
    const pattern = new RegExp(`^${varies ? literal.replace(/\d(\d|,|\\\.)*/g, "[\\d,.]+") : literal}$`);
    const index = rest.findIndex((each) => pattern.test(each));
    expect(index, `the manual shows\n${line}\nbut the commands printed\n${printed}`).not.toBe(-1);
    rest = rest.slice(index + 1);
  }
}
