import { expect, test } from "vitest";
import { median, Stopwatch, timeTrials } from "./internal.js";

/** Times pretend functions, whose nth call costs `cost(n)`, on a pretend clock that ticks in microseconds. */
function simulate(...costs) {
  let now = 0;
  const calls = costs.map(() => 0);
  const run = (i) => {
    now += costs[i](calls[i]++, now);
    return i;
  };
  const clock = () => Math.floor((now += 1e-8) * 1e6) / 1e6;
  const trials = costs.map((_, input) => ({ run, input }));
  return { timings: timeTrials(trials, new Stopwatch({ wall: clock, cpu: clock })), calls };
}

test("times calls shorter than the clock's tick, past a slow start and pauses", () => {
  const { timings } = simulate((call) => (call < 1000 ? 1e-5 : call % 50_000 === 0 ? 0.01 : 1e-7));
  expect(timings[0].seconds / 1e-7).toBeCloseTo(1, 2);
});

test("a slow spell falls on all trials alike", () => {
  const cost = (_call, now) => (now > 0.09 && now < 0.125 ? 2e-5 : 1e-5);
  const { timings } = simulate(cost, cost);
  expect(timings.map(({ result }) => result)).toEqual([0, 1]);
  expect(timings[0].seconds / timings[1].seconds).toBeCloseTo(1, 2);
});

test("a long call is made once", () => {
  const { timings, calls } = simulate(() => 30);
  expect(calls).toEqual([1]);
  expect(timings[0].seconds).toBeCloseTo(30, 5);
});

test("time during which the process does not run is left out", () => {
  let wall = 0;
  let cpu = 0;
  const stopwatch = new Stopwatch({ wall: () => (wall += 1e-8), cpu: () => (cpu += 1e-8) });
  const run = () => {
    cpu += 1e-3;
    wall += 3e-3;
  };
  expect(timeTrials([{ run, input: 0 }], stopwatch)[0].seconds).toBeCloseTo(1e-3, 6);
});

test("median", () => {
  expect([median([10, 2, 9]), median([4, 1, 10, 2])]).toEqual([9, 3]);
});

test("times a short call on a coarse clock, even after a pause in the warm-up", () => {
  let now = 0;
  let calls = 0;
  const clock = () => Math.floor((now += 1e-6) * 1000) / 1000;
  const run = () => (now += calls++ === 0 ? 0.05 : 2e-6);
  const progress = [];
  const stopwatch = new Stopwatch({ wall: clock, cpu: clock });
  const [{ samples }] = timeTrials([{ run, input: 0 }], stopwatch, (done) => progress.push(done));
  expect(stopwatch.tick).toBeCloseTo(0.001, 6);
  for (const seconds of samples) expect(Math.abs(seconds / 2e-6 - 1)).toBeLessThan(0.1);
  expect(progress).toEqual(progress.toSorted((a, b) => a - b));
  expect(progress.at(-1)).toBe(1);
});
