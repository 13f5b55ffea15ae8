import { spawn, spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { abax, abaxError, abaxJson, main, root, scratchFolder } from "../../../test/support/cli.js";
import { hasProcfs, hasProgram, hasPython, hasShell } from "../../../test/support/programs.js";
import { measurePrograms } from "../index.js";
import { parseSeconds, ProgramOutput } from "./output.js";

const measure = (commands, options) =>
  measurePrograms(
    Object.entries(commands).map(([name, command]) => ({ name, command })),
    { budget: 0.05, instructions: false, ...options },
  );

/**
 * Replaces bash's `times`, from which Abax reads CPU time. Returns a function that makes a command, which then seems
 * to take the given user and system seconds.
 */
function fakeCpuClock() {
  const folder = scratchFolder();
  const [script, reading] = [join(folder, "clock.sh"), join(folder, "reading")];
  // The first line is the shell's own time, and the second is its children's.
  writeFileSync(script, `times() { echo 0m7.000s 0m7.000s; echo "$(< ${reading})"; }`);
  vi.stubEnv("BASH_ENV", script);
  return (user, system = "0") => `echo 0m${user}s 0m${system}s > ${reading} # {n}`;
}

function isRunning(pidFile) {
  const stat = `/proc/${readFileSync(pidFile, "utf8").trim()}/stat`;
  return existsSync(stat) && !/\) Z/.test(readFileSync(stat, "utf8"));
}

test.each([
  ["0.25", 0.25],
  ["Elapsed: 250 ms", 0.25],
  ["time_ms=250", 0.25],
  ["2.5e5µs", 0.25],
  ["0,25", undefined],
  ["-1", undefined],
  ["100 0.25", undefined],
  ["25 ticks", undefined],
  ["", undefined],
])("the last line %j is %s seconds", (line, seconds) => expect(parseSeconds(line)).toBe(seconds));

test("long outputs are compared whole, however they arrive", () => {
  const hashOf = (...chunks) => {
    const output = new ProgramOutput();
    for (const chunk of chunks) output.add(Buffer.from(chunk));
    return output.answer().hash;
  };
  const half = "1\n".repeat(9000);
  expect(hashOf(half, "a", half)).toBe(hashOf(`${half}a${half}\n`.replaceAll("\n", "\r\n")));
  expect(hashOf(half, "a", half)).not.toBe(hashOf(half, "b", half));
});

describe.runIf(hasShell() && hasProgram("bash", "bash") && hasProcfs())("programs", () => {
  test("the command fits printed counts at sizes that it chooses, and predicts", () => {
    const args = ["--run", "square=echo steps: $(({n} * {n}))", "--counts", "--predict", "1000", "--expect", "n^2"];
    const { ok, predictions } = abaxJson(["growth", ...args, "--out", scratchFolder()]);
    expect([ok, predictions[0].value / 1e6]).toEqual([true, expect.closeTo(1, 2)]);
  });

  test("a printed time is fitted, and the lines above it are compared", async () => {
    const { measurements, disagreements } = await measure(
      { a: "echo {n}; echo {n} ms", b: "echo {n}.0; echo 1", c: "echo $(({n} % 5)); echo 1" },
      { printedTime: true, sizes: [4, 8] },
    );
    expect(measurements.slice(0, 2).map(({ value }) => value)).toEqual([0.004, 0.008]);
    expect(disagreements).toEqual([
      {
        n: 8,
        answers: [
          { name: "a", answer: "8" },
          { name: "c", answer: "3" },
        ],
      },
    ]);
  });

  test("a hang is stopped with its children, a crash is named, and smaller sizes stay", async () => {
    const pid = join(scratchFolder(), "pid");
    const { failures, measurements } = await measure(
      {
        hangs: `if [ {n} = 8 ]; then sleep 60 & echo $! > ${pid}; wait; fi`,
        crashes: "if [ {n} = 8 ]; then echo oops >&2; kill -SEGV $$; fi",
      },
      { sizes: [4, 8], timeout: 4 },
    );
    expect(failures.map(({ message }) => message)).toEqual(["timed out after 4.00 s", "it ended with SIGSEGV: oops"]);
    expect(measurements.map(({ n }) => n)).toEqual([4, 4]);
    await expect.poll(() => isRunning(pid)).toBe(false);
  });

  test("a program ends when Abax is killed", async () => {
    const cwd = scratchFolder();
    const command = "a=sleep 6{n} & echo $! > new; mv new pid; wait";
    const child = spawn(process.execPath, [main, "growth", "--run", command], { cwd });
    await expect.poll(() => existsSync(join(cwd, "pid"))).toBe(true);
    expect(isRunning(join(cwd, "pid"))).toBe(true);
    child.kill("SIGKILL");
    await expect.poll(() => isRunning(join(cwd, "pid"))).toBe(false);
  });

  test("times that never rise above start-up pass no expectation", async () => {
    const taking = fakeCpuClock();
    const options = { sizes: [1, 10, 100, 1000], predict: [5] };
    const aboutStartup = expect.stringContaining("start-up");

    const level = await measure({ a: taking("0.02") }, { ...options, expect: [{ law: "1" }] });
    expect([level.ok, level.predictions[0].value]).toEqual([false, null]);
    expect(level.warnings).toContainEqual(aboutStartup);

    const rising = await measure({ a: taking("{n}") }, { ...options, expect: [{ law: "n" }] });
    expect([rising.ok, rising.predictions[0].value]).toEqual([true, expect.closeTo(5, 1)]);
    expect(rising.warnings).not.toContainEqual(aboutStartup);
  });

  test("a size that Abax chose, and that ran too long, is no failure", async () => {
    const { failures, checks } = await measure(
      { a: "[ {n} -gt 13 ] && sleep 60; echo $((3 ** {n}))" },
      { counts: true, timeout: 2, budget: 4, expect: [{ law: "2^n" }] },
    );
    expect([failures, checks[0].verdict]).toEqual([[], "pass"]);
  });

  test("one stall does not end the search for larger sizes", async () => {
    const stalled = join(scratchFolder(), "stalled");
    const { measurements, warnings } = await measure(
      { a: `[ {n} = 16 ] && mkdir ${stalled} && sleep 60; echo {n}` },
      { counts: true, timeout: 3, budget: 100 },
    );
    expect([measurements.at(-1).n > 16, warnings.join()]).toEqual([true, expect.not.stringContaining("hang")]);
  });

  test("the set-up runs before each size, and is not timed", async () => {
    const taking = fakeCpuClock();
    const input = join(scratchFolder(), "input");
    const { measurements, disagreements } = await measure(
      { reads: `cat ${input}; ${taking("0.002")}`, knows: `echo {n}; ${taking("0.002")}` },
      { sizes: [4, 8], prepare: `echo {n} > ${input}; ${taking("9")}` },
    );
    expect([disagreements, measurements.map(({ value }) => value)]).toEqual([[], [0.002, 0.002, 0.002, 0.002]]);
    await expect(measure({ a: "echo {n}" }, { prepare: "exit 7" })).rejects.toThrow("set-up failed at n = 4");
  });

  test.runIf(hasProgram("valgrind", "valgrind"))("instructions are counted when times cannot decide", async () => {
    const taking = fakeCpuClock();
    const { unit, fits, instructions, predictions } = await measure(
      { a: `for ((i = 0; i < {n}; i++)); do :; done; ${taking("$(({n} / 250 + 1))")}` },
      { sizes: [1000, 2000, 4000, 8000], instructions: undefined, predict: [8000] },
    );
    expect([unit, fits[0].basis, instructions.length]).toEqual(["seconds", "instructions", 4]);
    expect(instructions[3].value / instructions[2].value).toBeCloseTo(2, 0);
    expect([predictions[0].low < 33, predictions[0].high > 33]).toEqual([true, true]);
  });

  test("the exit code is 3 when the data cannot tell, and 1 when they rule the law out", () => {
    const statusOf = (sizes) =>
      abax(["growth", "--run", "a=echo $(({n} * {n}))", "--counts", "--expect", "n", "--sizes", sizes], {
        cwd: scratchFolder(),
      }).status;
    expect([statusOf("4,5"), statusOf("4,16,64,256,1024")]).toEqual([3, 1]);
  });

  test("a run's time is its children's user and system time, without waiting", async () => {
    const taking = fakeCpuClock();
    const { measurements } = await measure({ a: `sleep 0.1; ${taking("0.004", "0.001")}` }, { sizes: [4] });
    expect(measurements).toMatchObject([{ value: 0.005 }]);
  });

  test.runIf(hasPython() && hasProgram("time", "time"))("CPU time and memory include a pipeline's", async () => {
    const code = "import time; kept = b'x' * {n}; print(time.process_time())";
    const log = join(scratchFolder(), "log");
    const { measurements } = await measure(
      { a: `python3 -c "${code}" | cat >> ${log}` },
      { sizes: [5e7], budget: 0.001 },
    );
    const [{ value, peakBytes }] = measurements;
    // A whole is never less than its part, at any speed. Bash rounds its two figures down to milliseconds.
    const parts = readFileSync(log, "utf8").trim().split("\n").map(Number);
    expect(value).toBeGreaterThan(Math.min(...parts) - 0.003);
    expect(peakBytes).toBeGreaterThan(5e7);
    expect(peakBytes).toBeLessThan(1e8);
  });

  test.runIf(hasPython()).each(["cubic", "quadratic", "recursive", "linear"])(
    "the example's %s sum is right",
    (name) => {
      // Each whole block adds 1, and the best start of a block adds 11.
      expect(spawnSync("python3", [join(root, "examples/sums.py"), name, "30"], { encoding: "utf8" }).stdout).toBe(
        "13\n",
      );
    },
  );

  test.each([
    [["--run", "echo {n}"], "Give a name and a command"],
    [["--run", "a=echo 1"], "has no {n}"],
    [["--run", "a=no-such-program {n}"], "command not found"],
    [["times.csv", "--prepare", "true"], "only for --run"],
    [["--run", "a=echo {n}", "--counts", "--instructions"], "not both"],
    [[], "give a module, a CSV file or --run"],
  ])("refuses %j", (args, message) => {
    expect(abaxError(["growth", ...args], { cwd: scratchFolder() })).toContain(message);
  });
});
