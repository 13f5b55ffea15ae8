/** What these commands write is checked in the package's test, since they need its fonts and sources. */
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { abaxError, scratchFolder } from "../../../test/support/cli.js";

test.each([
  [["report", "sums", "--name", "王 小明"], /lacks "王".*--font/],
  [["report", "board", "--font", "package.json"], /not a TrueType or OpenType font/],
  [["bundle", "--name", "../.."], /no last name/],
])("%j is refused, and nothing is written", (args, message) => {
  const out = scratchFolder();
  expect(abaxError([...args, "--out", out])).toMatch(message);
  expect(readdirSync(out)).toEqual([]);
});
