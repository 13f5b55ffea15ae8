/** Runs the manual's JavaScript. A section's blocks are one program, and a comment after console.log is what it prints. */
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { root } from "./support/cli.js";
import { blocksOf, pages } from "./support/manual.js";

const programs = pages
  .flatMap(({ name, text }) =>
    text.split(/^## /m).map((section) => ({
      title: `${name}: ${section.split("\n")[0]}`,
      code: blocksOf(section, "js").join("\n"),
    })),
  )
  .filter(({ code }) => code !== "");

test("the manual has examples", () => expect(programs.length).toBeGreaterThan(3));

test.each(programs)("$title", ({ code }) => {
  const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module"], {
    cwd: root,
    input: code,
    encoding: "utf8",
  });
  const linesAfter = (pattern) => [...code.matchAll(pattern)].map((line) => line[1]).join("");
  expect(stderr).toBe(linesAfter(/\/\/ warns: (.*\n)/g));
  expect(stdout).toBe(linesAfter(/console\.log\(.*\); \/\/ (.*\n)/g));
});
