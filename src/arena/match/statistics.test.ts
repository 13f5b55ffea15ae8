import { describe, expect, test } from "vitest";
import { Random } from "../../common/random.js";
import { estimateElo, testSequentially } from "./statistics.js";

const eloOf = (score) => -400 * Math.log10(1 / score - 1);

function drawOutcome(random, chances) {
  let left = random.fraction();
  return chances.findIndex((chance) => (left -= chance) < 0);
}

describe("the sequential test", () => {
  // The logistic pentanomial values in fastchess's own tests (app/tests/sprt_test.cpp).
  test.each([
    [[223, 9863, 21279, 10037, 246], 0.5, 2.5, -3.07],
    [[871, 26175, 55983, 26678, 821], 0, 2, -4.98],
  ])("gives the published ratio for %j", (pairs, elo0, elo1, llr) => {
    expect(testSequentially(pairs, { elo0, elo1 })).toMatchObject({ llr: expect.closeTo(llr, 2), accepted: "H0" });
  });

  test.each([
    [0, 0, null],
    [0, 30, "H1"],
    [30, 0, "H0"],
    [9, 12, null],
  ])("is Wald's binomial test for %i pairs lost and %i won", (lost, won, accepted) => {
    const llr = won * Math.log(0.6 / 0.5) + lost * Math.log(0.4 / 0.5);
    const result = testSequentially([lost, 0, 0, 0, won], { elo0: 0, elo1: eloOf(0.6) });
    expect(result).toMatchObject({ llr: expect.closeTo(llr, 8), accepted });
  });

  test("wrongly accepts a gain about one time in twenty", () => {
    const random = new Random(1);
    let wrong = 0;
    for (let run = 0; run < 400; run++) {
      const pairs = [0, 0, 0, 0, 0];
      let accepted = null;
      while (!accepted) {
        pairs[drawOutcome(random, [0.2, 0.05, 0.5, 0.05, 0.2])]++;
        ({ accepted } = testSequentially(pairs, { elo0: 0, elo1: 100 }));
      }
      if (accepted === "H1") wrong++;
    }
    expect(wrong).toBeGreaterThan(5);
    expect(wrong).toBeLessThan(32);
  });
});

describe("the Elo estimate", () => {
  test("has the normal interval in a long match", () => {
    // The mean is 0.6, and the variance of a pair 0.09.
    const margin = 1.96 * Math.sqrt(0.09 / 10_000);
    expect(estimateElo([1000, 1000, 3000, 3000, 2000])).toEqual({
      difference: expect.closeTo(eloOf(0.6), 8),
      low: expect.closeTo(eloOf(0.6 - margin), 1),
      high: expect.closeTo(eloOf(0.6 + margin), 1),
    });
  });

  test("has one finite end at 0% and 100%, and some width when every pair is level", () => {
    const bound = eloOf(Math.exp(-1.92073 / 10));
    expect(estimateElo([0, 0, 0, 0, 10])).toEqual({ difference: Infinity, low: expect.closeTo(bound), high: Infinity });
    expect(estimateElo([10, 0, 0, 0, 0]).high).toBeCloseTo(-bound);
    expect(estimateElo([0, 0, 10, 0, 0]).low).toBeCloseTo(eloOf(0.5 * Math.exp(-1.92073 / 10)));
    expect(estimateElo([0, 0, 0, 0, 0])).toBeNull();
  });

  test("covers the truth about 95% of the time in 10 pairs", () => {
    const random = new Random(2);
    const covered = Array.from({ length: 500 }, () => {
      const pairs = [0, 0, 0, 0, 0];
      for (let pair = 0; pair < 10; pair++) pairs[drawOutcome(random, [0.1, 0.1, 0.3, 0.3, 0.2])]++;
      const { low, high } = estimateElo(pairs);
      return low < eloOf(0.6) && eloOf(0.6) < high;
    });
    expect(covered.filter(Boolean).length / 500).toBeCloseTo(0.95, 1);
  });
});
