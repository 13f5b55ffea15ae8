import { expect, it } from "vitest";
import { withFailureWarning } from "./connection.js";

it("warns once of a failure that keeps recurring, and not at all after the end", async () => {
  const full = "OOM command not allowed.";
  const failures = [full, undefined, `${full} script: ${"a".repeat(40)}, on @user_script:589.`, "other", full];
  const [warnings, done] = [[], new AbortController()];
  const fail = async () => {
    const message = failures.shift();
    if (message) throw new Error(message);
  };
  const step = withFailureWarning(fail, done.signal, (message) => warnings.push(message));
  while (failures.length > 0) await step();
  done.abort();
  failures.push("Connection is closed.");
  await step();
  expect(warnings).toEqual([expect.stringContaining(full), expect.stringContaining("other")]);
});
