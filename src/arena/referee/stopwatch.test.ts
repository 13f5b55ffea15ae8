import { expect, onTestFinished, test, vi } from "vitest";
import { Stopwatch } from "./stopwatch.js";

/** The wall time after which a limit of 1 s runs out, and how, for an entrant that spends its time as given. */
function runOut({ running = 0, waiting = 0, activity, step = 0.05 }) {
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now * 1000);
  onTestFinished(() => clock.mockRestore());
  const tree = { usage: () => ({ cpuSeconds: now * running, waitSeconds: now * waiting }), activity: () => activity };
  const stopwatch = new Stopwatch(tree, { cores: 1 }, tree.usage(), 1);
  for (let how; now < 1000;) {
    now += step;
    if ((how = stopwatch.check())) return [how, Math.round(now)];
  }
  return "never";
}

test.each([
  ["has a core to itself", { running: 1, activity: "running" }, ["used", 1]],
  ["gets a hundredth of a core", { running: 0.01, waiting: 0.99, activity: "running" }, ["used", 100]],
  ["waits for a core, but is seen asleep", { running: 0.01, waiting: 0.99, activity: "asleep" }, ["used", 100]],
  ["is still waiting for its first core", { activity: "running" }, "never"],
  ["sleeps", { activity: "asleep" }, ["idle", 3]],
  ["wakes now and then", { running: 0.01, activity: "asleep" }, ["idle", 3]],
  ["waits for a disk", { activity: "disk" }, ["idle", 30]],
  ["waits for a referee that is held up", { activity: "asleep", step: 100 }, "never"],
])("an entrant that %s", (_, behaviour, expected) => expect(runOut(behaviour)).toEqual(expected));

test("an entrant seen on four cores is looked at four times as soon", () => {
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now * 1000);
  onTestFinished(() => clock.mockRestore());
  const tree = { usage: () => ({ cpuSeconds: 4 * now, waitSeconds: 0 }) };
  const pace = { cores: 1 };
  const first = new Stopwatch(tree, pace, tree.usage(), 0.04);
  expect(first.millisecondsToNextCheck()).toBeCloseTo(40);
  now += 0.04;
  expect(first.check()).toBe("used");
  expect(new Stopwatch(tree, pace, tree.usage(), 0.04).millisecondsToNextCheck()).toBeCloseTo(10);
});
