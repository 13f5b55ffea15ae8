import { expect, onTestFinished, test, vi } from "vitest";
import { programEntrant } from "../entrants/entrant.js";
import { DEFAULT_LIMITS } from "../records/limits.js";
import { Forfeited } from "./conversation.js";
import { Launcher } from "./launcher.js";
import * as compiler from "../languages/node/compile.js";
import { Log } from "../protocol/output.js";

const entrant = (fileName, source) => programEntrant(fileName, Buffer.from(source));
const compilerDies = () => vi.spyOn(compiler, "compile").mockRejectedValueOnce(new Error("The service was stopped"));

async function open(entrants) {
  const launcher = await Launcher.open({ entrants, sandbox: "off" });
  onTestFinished(() => launcher.close());
  return async (player) => {
    try {
      await (await launcher.launch(player, { game: "mancala", limits: DEFAULT_LIMITS }, new Log())).close();
      return "started";
    } catch (error) {
      if (error instanceof Forfeited) return error.message;
      throw error;
    }
  };
}

test("a game starts even though Ctrl-C has ended the compiler", async () => {
  const launch = await open([entrant("pat-mancala.ts", "let a: number;")]);
  compilerDies();
  expect(await launch(entrant("pat-mancala.ts", "let a: number;"))).toBe("started");
});

test("another program, or the same under another file name, is compiled afresh", async () => {
  const launch = await open([entrant("pat-mancala.ts", "let a: number;")]);
  expect(await launch(entrant("pat-mancala.js", "let a: number;"))).toMatch(/^pat-mancala.js, line 1/);
  expect(await launch(entrant("pat-mancala.ts", "let a: ;"))).toMatch(/^pat-mancala.ts, line 1/);
});

test("a failure of the compiler is not remembered", async () => {
  const launch = await open([]);
  compilerDies();
  await expect(launch(entrant("pat-mancala.ts", ""))).rejects.toThrow("stopped");
  expect(await launch(entrant("pat-mancala.ts", ""))).toBe("started");
});
