import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const main = join(root, "dist/cli/main.js");

/** Runs the built command. */
export function abax(args, options = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [main, ...args], {
    cwd: root,
    encoding: "utf8",
    maxBuffer: 1 << 28,
    ...options,
  });
  return { status, stdout, stderr };
}

/** Runs a command that must succeed, and returns its JSON. */
export function abaxJson(args, options = {}) {
  const { status, stdout, stderr } = abax([...args, "--json"], options);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

/** Runs a command that must refuse its input with exit 2 and no stack, and returns the message. */
export function abaxError(args, options = {}) {
  const { status, stderr } = abax(args, options);
  expect(status, stderr).toBe(2);
  expect(stderr).not.toMatch(/^\s+at /m);
  return stderr.trim();
}

/** A folder that is removed when the current test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "abax-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
