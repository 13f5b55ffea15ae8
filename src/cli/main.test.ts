import { closeSync, existsSync, openSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { abax } from "../../test/support/cli.js";
import { hasRequirement } from "../../test/support/programs.js";

describe.runIf(hasRequirement("there is no /dev/full", () => existsSync("/dev/full")))("a full standard output", () => {
  test.each(["--help", "bdd queens 4", "bdd queens 4 --json"])("ends `abax %s` with one line", (command) => {
    const full = openSync("/dev/full", "w");
    onTestFinished(() => closeSync(full));
    const { status, stderr } = abax(command.split(" "), { stdio: ["ignore", full, "pipe"] });
    expect(stderr).toMatch(/^error: cannot write to standard output: .*no space left.*\n$/);
    expect(status).toBe(1);
  });
});
