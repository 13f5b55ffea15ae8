import { join } from "node:path";
import { expect, test } from "vitest";
import { abaxError, abaxJson, scratchFolder } from "../../../test/support/cli.js";
import { hasChez, hasProgram } from "../../../test/support/programs.js";

const exporting = (name, out, ...flags) => ["mancala", "export", "--username", name, "--out", out, ...flags];
const passesAsAnExport = { problems: [], warnings: [expect.stringContaining("is Abax's own engine")] };

const hasBothSchemes = hasChez() && hasProgram("petite", "chezscheme");

test.runIf(hasBothSchemes).each(["chezscheme", "petite"])("the export passes the check under %s", (scheme) => {
  const out = scratchFolder();
  const path = join(out, "pat-mancala.ss");
  expect(abaxJson(exporting("pat", out, "--time", "0.02"))).toEqual({ files: [path], evaluation: "network" });
  expect(abaxJson(["check", path, "--scheme", scheme])).toMatchObject(passesAsAnExport);
});

test.runIf(hasChez())("interrupted long before its own time is up, it answers at the last chance", () => {
  const { files } = abaxJson(exporting("pat", scratchFolder(), "--rules", "kalah"));
  expect(abaxJson(["check", files[0], "--rules", "kalah", "--time", "0.02"])).toMatchObject(passesAsAnExport);
});

test.runIf(hasChez()).each(["José O'Neil", "1.5", "x) (exit) ;#`$&"])("the name %s stays text", (name) => {
  const { files, evaluation } = abaxJson(exporting(name, scratchFolder(), "--bowls", "4", "--time", "0.01"));
  expect(evaluation).toBe("rule of thumb");
  expect(abaxJson(["check", files[0], "--bowls", "4"])).toMatchObject(passesAsAnExport);
});

test("it refuses a path for a name", () => {
  expect(abaxError(exporting("../pat", scratchFolder()))).toContain("cannot be an entrant's name");
});
