import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { hasPosixFiles } from "../../../test/support/programs.js";
import { folderOf } from "../../../test/support/tournament.js";
import { builtInEntrant } from "../entrants/entrant.js";
import { readHandIns } from "./hand-ins.js";

const read = (folder, added = []) => readHandIns(folder, added, { game: "mancala" });

const withFiles = (...paths) => folderOf(Object.fromEntries(paths.map((path) => [path, path])));

test.runIf(hasPosixFiles())(
  "every file of a real hand-in folder is an entrant, or is listed with a reason",
  async () => {
    const entrants = ["Mary-Jo.K-Mancala.SS", "lab 2/deep/sam-mancala.ts", "pat-mancala/pat-mancala"];
    const reasons = {
      ".DS_Store": "hidden",
      "._sam-mancala.ts": "hidden",
      "alice-mancala.scm": "ends in .ss",
      "cy-mancala.rb": "for an executable",
      "dee-mancala.ss.doc": "exactly like",
      "sam_mancala.py": "exactly like NAME-mancala.py",
      "test_mancala.py": "exactly like",
      "eve.zip": "not a zip",
      "fay.rar": "unpack",
      "lab 3/teams.csv": "--teams",
      "notes.txt": "not named",
    };
    const unsearched = ["__MACOSX/sam-mancala.ts", ".git/old-mancala.ss", "cup/abax.lock", "cup/x-mancala.ss"];
    const folder = withFiles(...entrants, ...Object.keys(reasons), ...unsearched, "Teams.CSV");
    symlinkSync(folder, join(folder, "loop"));
    symlinkSync("nowhere", join(folder, "gone-mancala.ss"));
    const others = { __MACOSX: "macOS", ".git": "hidden", cup: "tournament", loop: "link", "gone-mancala.ss": "link" };

    const found = await read(folder, [builtInEntrant("greedy")]);
    expect(found.entrants.map(({ name }) => name)).toEqual(["Mary-Jo.K", "pat", "sam", "greedy"]);
    expect(found.teamsFile.path).toBe("Teams.CSV");
    expect(Object.fromEntries(found.skipped.map(({ path, reason }) => [path, reason]))).toEqual(
      Object.fromEntries(
        Object.entries({ ...reasons, ...others }).map(([path, why]) => [path, expect.stringContaining(why)]),
      ),
    );
  },
);

test("two entrants of one name are refused, naming both", async () => {
  await expect(read(withFiles("ann-mancala.ss", "late/ANN-mancala.js"))).rejects.toThrow(
    /ann-mancala\.ss and .*late.ANN-mancala\.js/,
  );
});

test("a hand-in gives way to a player of the instructor's, and keeps its login", async () => {
  const { students } = await read(withFiles("Greedy-mancala.ss", "greedy-2-mancala.ss"), [builtInEntrant("greedy")]);
  expect(students).toMatchObject([{ entrant: "Greedy-3", students: [{ id: "Greedy" }] }, { entrant: "greedy-2" }]);
});
