import { expect, test } from "vitest";
import { retryableForfeits } from "./retryable-forfeits.js";

test.each([
  [{ phase: "loading", cause: "error" }, true],
  [{ phase: "loading", cause: "timeout" }, true],
  [{ phase: "loading", cause: "naming" }, false],
  [{ phase: "first-move", cause: "error", signal: "SIGKILL" }, true],
  [{ phase: "first-move", cause: "error", exitCode: 0 }, true],
  [{ phase: "first-move", cause: "error", message: "it ended with signal SIGKILL before it answered" }, false],
  [{ phase: "first-move", cause: "timeout", message: "loading took too long" }, false],
  [{ phase: "first-move", cause: "memory", exitCode: 134 }, false],
  [{ phase: "later-move", cause: "error", exitCode: 137 }, false],
  [{ phase: "later-move", cause: "error", signal: "SIGTERM" }, false],
])("the forfeit %j earns a replay: %s", (fields, retryable) => {
  const forfeits = [{ player: 0, message: "", ...fields }];
  expect(retryableForfeits({ forfeits })).toEqual(retryable ? forfeits : []);
});
