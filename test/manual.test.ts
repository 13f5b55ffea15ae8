/** Runs the manual's JavaScript. A section's blocks are one program, and a comment after console.log is what it prints. */
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "./support/cli.js";

const programs = readdirSync(join(root, "docs"))
  .filter((page) => page.startsWith("bdd") || page === "matches.md")
  .flatMap((page) =>
    readFileSync(join(root, "docs", page), "utf8")
      .split(/^## /m)
      .map((section) => ({
        title: `${page}: ${section.split("\n")[0]}`,
        code: [...section.matchAll(/^```js\n(.*?)^```/gms)].map((block) => block[1]).join("\n"),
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
  expect(stderr).toBe("");
  expect(stdout).toBe([...code.matchAll(/console\.log\(.*\); \/\/ (.*\n)/g)].map((line) => line[1]).join(""));
});
