import { expect, onTestFinished, test, vi } from "vitest";
import { KGP_RULES } from "../protocol/board.js";
import type { Connection } from "../protocol/connection.js";
import { Client } from "./client.js";

const BOARD = "<3,0,0,3,3,3,3,3,3>";

/** A client whose engine only notes how long it may think. */
function start(seconds?: number) {
  const [sent, warnings, allowed]: [string[], string[], number[]] = [[], [], []];
  const connection = { send: (command, ref) => String(sent.push(`@${ref} ${command}`)) } as Connection;
  const engines = { search: ({ seconds }) => (allowed.push(seconds), () => {}) };
  new Client(connection, engines, {
    ...{ name: "Abax", rules: KGP_RULES, seconds },
    onGreeting: () => {},
    onAnswer: () => {},
    onWarning: (message) => warnings.push(message),
  });
  return { sent, warnings, allowed, hear: (...lines) => lines.forEach((line) => connection.onLine(line)) };
}

test.each([
  [[], undefined, 86_400],
  [['time:mode "relative"', "time:clock 4"], undefined, 86_400],
  [["time:mode relative"], 2, 2],
  [["time:mode none"], undefined, 5],
  [["time:mode none"], 9, 9],
  [["time:mode absolute", "time:clock 60"], undefined, 3],
  [["time:clock 60", "time:mode absolute"], 9, 3],
  [["time:mode absolute", "time:clock 60"], 2, 2],
  [["time:mode absolute", "time:clock soon"], undefined, 5],
])("after %j, and with --time %s, it may think for %i s", (options, seconds, expected) => {
  const { hear, allowed } = start(seconds);
  hear(...options.map((option) => `set ${option}`), `2 state ${BOARD}`);
  expect(allowed).toEqual([expected]);
});

test("it runs an absolute clock down itself, until the server tells the time again", () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const { hear, allowed } = start();
  hear("set time:mode absolute", "set time:clock 100", `2 state ${BOARD}`);
  vi.advanceTimersByTime(20_000);
  hear("@2 stop", `4 state ${BOARD}`);
  vi.advanceTimersByTime(20_000);
  hear("set time:clock 40", "@4 stop", `6 state ${BOARD}`);
  expect(allowed).toEqual([5, 4, 2]);
});

test("past 256 open states it moves without thinking, until one is stopped", () => {
  const { hear, sent, warnings, allowed } = start();
  for (let id = 1; id <= 257; id++) hear(`${id} state ${BOARD}`);
  expect(allowed).toHaveLength(256);
  expect(sent.slice(-3)).toEqual(["@256 move 3", "@257 move 3", "@257 yield"]);
  hear("@1 stop", `258 state ${BOARD}`);
  expect(allowed).toHaveLength(257);
  expect(warnings).toEqual([expect.stringContaining("256 states at once")]);
});
