import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { entrantOf, jsEntrant, playGame } from "../../../../test/support/arena.js";
import { hasProcfs } from "../../../../test/support/programs.js";
import { PACKAGE } from "../../../common/node/package.js";
import { builtInEntrant, programEntrant } from "../../entrants/entrant.js";
import { needsOf, openRefereeFor } from "./needs.js";
import { retryableForfeits } from "./retryable-forfeits.js";

it("names what a game needs of a machine", () => {
  const [scheme, python] = [entrantOf("a-mancala.ss", ""), entrantOf("b-mancala", "#!/usr/bin/env -S python3 -u\r\n")];
  expect(needsOf([scheme, python], true, "mancala")).toEqual(["chez", "interpreter python3", "sandbox"]);
  expect(needsOf([builtInEntrant("engine"), jsEntrant("")], false, "mancala")).toEqual([]);
});

it.runIf(hasProcfs())("names the processor of a Linux program", () => {
  expect(
    needsOf([programEntrant("c-mancala", readFileSync(process.execPath).subarray(0, 512))], false, "mancala"),
  ).toEqual([`processor ${process.arch}`]);
});

it.each([
  [{ version: "0.0.1" }, "the run has Abax 0.0.1"],
  [{ needs: ["processor vax"] }, "compiled for vax"],
  [{ needs: ["interpreter cobol"] }, "needs cobol"],
])("refuses a lane with %j", async (lane, reason) => {
  const opening = openRefereeFor({ version: PACKAGE.version, needs: [], hide: [], ...lane }, {});
  await expect(opening).rejects.toThrow(reason);
});

it.each([
  ['process.kill(process.pid, "SIGKILL")', "error", 1],
  ['throw new Error("oops")', "error", 0],
  ["for (;;);", "timeout", 0],
  ['return ["z", "l"]', "illegal-move", 0],
])("retries a forfeit at the first move only if the process ended: %s", async (fault, end, retried) => {
  const record = await playGame(["greedy", jsEntrant(`export function getmove() { ${fault} }`)], {
    limits: { seconds: 0.3 },
  });
  expect([record.end, retryableForfeits(record).length]).toEqual([end, retried]);
});

it.each([
  ['throw new Error("no such library")', "error", 10],
  ["for (;;);", "timeout", 0.5],
])("retries a failure to load: %s", async (source, end, loadSeconds) => {
  const record = await playGame([jsEntrant(source), jsEntrant(source, "sam")], { limits: { loadSeconds } });
  expect([record.end, retryableForfeits(record).length]).toEqual([end, 2]);
});
