import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../../../test/support/cli.js";
import { lockFolder } from "./lock.js";

test("a folder has one lock at a time, even with nothing on the PATH", () => {
  const folder = scratchFolder();
  vi.stubEnv("PATH", folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  const unlock = lockFolder(folder);
  expect(() => lockFolder(folder)).toThrow("another run is using");
  unlock();
  lockFolder(folder)();
});
