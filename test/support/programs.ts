import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/**
 * Whether a system program is installed, for `describe.runIf`. When it is not, a line names its package;
 * under CI=true that is a failure.
 */
export function hasProgram(program, debianPackage) {
  if ((process.env.PATH ?? "").split(delimiter).some((folder) => existsSync(join(folder, program)))) return true;
  const message = `${program} is not installed (Debian package ${debianPackage})`;
  if (process.env.CI === "true") throw new Error(message);
  process.stderr.write(`Skipping the tests that need it: ${message}\n`);
  return false;
}
