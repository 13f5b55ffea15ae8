import { spawnSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { main, scratchFolder } from "../../../test/support/cli.js";
import { hasShell } from "../../../test/support/programs.js";
import { makeFolder } from "./make-folder.js";

test("missing folders are made, and one that is there is left alone", () => {
  const folder = join(scratchFolder(), "a", "b");
  makeFolder(folder);
  writeFileSync(join(folder, "file"), "");
  makeFolder(folder);
  expect(readdirSync(folder)).toEqual(["file"]);
  expect(() => makeFolder(join(folder, "file"))).toThrow("EEXIST");
  expect(() => makeFolder(join(folder, "file", "c", "d"))).toThrow("ENOTDIR");
});

test.runIf(process.platform === "linux" && hasShell()).each([
  ["mancala solve --rules kalah --bowls 2 --stones 2 --cache a/b", 0, "cannot keep an endgame table"],
  ["bdd queens 4 --save a/b/c.bdd", 2, "cannot write a/b/c.bdd: no such file or folder"],
])("%s ends in a deleted working folder", (command, exit, message) => {
  const args = ["-c", 'rmdir "$PWD" && exec "$@"', "sh", process.execPath, main, ...command.split(" ")];
  const { status, stderr } = spawnSync("sh", args, { cwd: scratchFolder(), encoding: "utf8", timeout: 60_000 });
  expect(stderr).toContain(message);
  expect(status).toBe(exit);
});
