import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/cli.js";
import { exportScheme } from "./index.js";

test("it replaces an earlier export, but no other file", async () => {
  const path = join(scratchFolder(), "pat-mancala.ss");
  expect(await exportScheme(path)).toEqual({ evaluation: "network" });
  expect(await exportScheme(path, { rules: { bowls: 5 }, seconds: 7 })).toEqual({ evaluation: "rule of thumb" });
  expect(readFileSync(path, "utf8")).toContain("7 s of CPU time");
  expect(readFileSync(path, "utf8")).toContain("(define (pat-getmove ");
  writeFileSync(path, "; my own work");
  await expect(exportScheme(path)).rejects.toThrow("is not an earlier export");
  expect(readFileSync(path, "utf8")).toBe("; my own work");
});

test.each([
  ["pat.ss", {}, "NAME-mancala.ss"],
  ["-mancala.ss", {}, "NAME-mancala.ss"],
  ["pat-mancala.ss", { seconds: 0 }, "seconds must be"],
  ["pat-mancala.ss", { seconds: Infinity }, "seconds must be"],
])("%s with %o is refused", async (fileName, options, message) => {
  const folder = scratchFolder();
  await expect(exportScheme(join(folder, fileName), options)).rejects.toThrow(message);
  expect(readdirSync(folder)).toEqual([]);
});
