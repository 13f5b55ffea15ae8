/** Lists the names that the build in dist/ offers to programs, and compares them with those of earlier releases. */
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { root } from "./cli.js";
import { pages } from "./manual.js";

const SAMPLES = join(root, "test/samples");

export const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

const wordsIn = (text) => text.match(/[\w$]+(-\w+)*|--?\w+(-\w+)*/g) ?? [];

/** Each page with the words that it shows as code, since a word of its prose is not a name. */
const manual = pages.map(({ text }) => ({
  text,
  code: new Set((text.match(/^```.*?^```|`[^`]+`/gms) ?? []).flatMap(wordsIn)),
}));

/** Whether the manual shows what a line of `list` names. A member or a field must be on a page about its owner. */
function isDocumented(list, line) {
  const shownTogether = (words, among = manual) => among.some(({ code }) => words.every((word) => code.has(word)));
  if (list === "values") return shownTogether([line.split(/:? /)[1]]);
  if (list === "types") return shownTogether(wordsIn(line.split(" ").slice(2).join(" ")));
  if (list === "commands") {
    // Commands share their flags, and the manual describes each flag once.
    return wordsIn(line.replace(/argument \d+( may .*)?|VALUE/, "")).every((word) => shownTogether([word]));
  }
  const [source, path] = line.split(": ");
  const about = manual.filter(({ text }) => text.includes(source.includes("/") ? source : `abax ${source}`));
  return shownTogether(wordsIn(path), about);
}

/**
 * Fails if `names` lacks a line of any release's file `list`.txt.
 * Under ABAX_RECORD_RELEASE=1 it first writes the file for this version, unless there is one. That file holds only
 * the names that the manual shows, so that the others stay free to change.
 */
export function expectReleasedNames(list, names) {
  const fileOf = (release) => join(SAMPLES, release, `${list}.txt`);
  const current = new Set(names);
  const thisRelease = `release-${manifest.version}`;
  if (process.env.ABAX_RECORD_RELEASE === "1" && !existsSync(fileOf(thisRelease))) {
    const documented = [...current].filter((name) => isDocumented(list, name)).sort();
    mkdirSync(join(SAMPLES, thisRelease), { recursive: true });
    if (documented.length > 0) writeFileSync(fileOf(thisRelease), `${documented.join("\n")}\n`);
  }

  const releases = readdirSync(SAMPLES).filter((name) => name.startsWith("release-") && existsSync(fileOf(name)));
  expect(releases, `releases that have ${list}.txt`).not.toEqual([]);
  for (const release of releases) {
    const released = readFileSync(fileOf(release), "utf8").trimEnd().split("\n");
    const missing = released.filter((name) => !current.has(name));
    expect(missing, `names that ${release} had`).toEqual([]);
  }
}

/** The path of every field in `value`, as in "LABEL: .games[].id". */
export function fieldPaths(label, value, path = "") {
  if (Array.isArray(value)) return value.flatMap((item) => fieldPaths(label, item, `${path}[]`));
  if (value === null || typeof value !== "object") return [];
  return Object.entries(value).flatMap(([key, field]) => [
    `${label}: ${path}.${key}`,
    ...fieldPaths(label, field, `${path}.${key}`),
  ]);
}
