import { expect, test } from "vitest";
import { InputError, runSums, studySums } from "./index.js";

test.each(["-1 0.1 0.2", "[-1,0.1,0.2]"])("%j is summed exactly", async (text) => {
  expect((await runSums(text, { algorithms: [4] })).runs).toEqual([
    { algorithm: "maxSubSum4", n: 3, result: 0.3, start: 2, end: 3, additions: 3, seconds: expect.any(Number) },
  ]);
});

test("on a long input slow algorithms are skipped, and refused if asked for", async () => {
  const text = "1\n".repeat(500_000);
  expect(await runSums(text)).toMatchObject({
    runs: [{ result: 500_000 }, { result: 500_000 }],
    skipped: ["maxSubSum1", "maxSubSum2"],
  });
  await expect(runSums(text, { algorithms: [1] })).rejects.toMatchObject({
    message: expect.stringContaining("would take"),
    fasterAlgorithms: [3, 4],
  });
});

test("one line of more numbers than are kept is streamed, exactly", async () => {
  const text = `-5,${"0.1,".repeat(2_100_000)}0.01,-1`;
  const best = { n: 2_100_003, result: 210_000.01, start: 2, end: 2_100_002 };
  expect((await runSums(text)).runs).toMatchObject([{ algorithm: "maxSubSum4", ...best }]);
  expect((await runSums(text, { algorithms: [3] })).runs).toMatchObject([best]);
});

test("a mistake in the text names its source, and the stream's own error is passed on", async () => {
  await expect(runSums("1\ntwo", { source: "a.txt" })).rejects.toThrow(/^a\.txt: line 2/);
  const error = new InputError("the disk is gone");
  async function* failing() {
    yield "1 2";
    throw error;
  }
  await expect(runSums(failing(), { source: "a.txt" })).rejects.toBe(error);
});

test.each([
  [{ algorithms: [] }, "from 1 to 4"],
  [{ algorithms: [5] }, "from 1 to 4"],
  [{ sizes: [] }, "give 1 to 200 sizes"],
  [{ sizes: [1.5] }, "not a whole number"],
  [{ sizes: [20_000_000], algorithms: [4] }, "from 1 to 10000000"],
])("the study refuses %j", async (options, message) => {
  await expect(studySums(options)).rejects.toThrow(message);
});

test("an array is not taken for a stream, and a column may be a number", async () => {
  await expect(runSums(["4", "3", "5"])).rejects.toThrow("give the numbers as text");
  expect((await runSums("a,b\n1,2\n3,4", { column: 2, algorithms: [4] })).runs[0].result).toBe(6);
});
