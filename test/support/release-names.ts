/** Lists the names that the build in dist/ offers to programs, and compares them with those of earlier releases. */
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { root } from "./cli.js";

const SAMPLES = join(root, "test/samples");

export const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

/**
 * Fails if `names` lacks a line of any release's file `list`.txt.
 * Under ABAX_RECORD_RELEASE=1 it first writes the file for this version, unless there is one.
 */
export function expectReleasedNames(list, names) {
  const fileOf = (release) => join(SAMPLES, release, `${list}.txt`);
  const current = new Set(names);
  const thisRelease = `release-${manifest.version}`;
  if (process.env.ABAX_RECORD_RELEASE === "1" && !existsSync(fileOf(thisRelease))) {
    mkdirSync(join(SAMPLES, thisRelease), { recursive: true });
    writeFileSync(fileOf(thisRelease), `${[...current].sort().join("\n")}\n`);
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
