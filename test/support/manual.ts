import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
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
