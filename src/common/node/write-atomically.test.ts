import { spawnSync } from "node:child_process";
import { lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { root, scratchFolder } from "../../../test/support/cli.js";
import { hasPosixFiles, hasShell } from "../../../test/support/programs.js";
import { writeAtomically } from "./write-atomically.js";

test.runIf(hasShell())("a short write fails, and leaves the old file and no draft", () => {
  const folder = scratchFolder();
  const path = join(folder, "out.csv");
  writeFileSync(path, "old");
  const script = `import { writeOutput } from "${pathToFileURL(join(root, "dist/cli/files.js"))}";
    await writeOutput(process.argv[1], "x".repeat(100000)).catch((error) => console.log(error.code));`;
  const node = [process.execPath, "--input-type=module", "-e", script, path];
  const { stdout } = spawnSync("sh", ["-c", 'ulimit -f 8; exec "$@"', "sh", ...node], { encoding: "utf8" });
  expect([stdout, readFileSync(path, "utf8"), readdirSync(folder)]).toEqual(["EFBIG\n", "old", ["out.csv"]]);
});

test.runIf(hasPosixFiles())("a link is followed, and a private file stays private", async () => {
  const folder = scratchFolder();
  const [file, link] = [join(folder, "file"), join(folder, "link")];
  writeFileSync(file, "old", { mode: 0o600 });
  symlinkSync(file, link);
  await writeAtomically(link, "new");
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect([readFileSync(file, "utf8"), statSync(file).mode & 0o777]).toEqual(["new", 0o600]);
});

test("a longer draft is cut to the contents", async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "a.part"), " ".repeat(100));
  await writeAtomically(join(folder, "a"), "né", ".part");
  expect([readFileSync(join(folder, "a"), "utf8"), readdirSync(folder)]).toEqual(["né", ["a"]]);
});

test("writers of one file do not mix their contents", async () => {
  const path = join(scratchFolder(), "new", "a");
  const texts = ["a".repeat(2e6), "b".repeat(1e6)];
  await Promise.all(texts.map((text) => writeAtomically(path, text)));
  expect(texts.includes(readFileSync(path, "utf8"))).toBe(true);
});
