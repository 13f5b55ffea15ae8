import { expect, onTestFinished, test, vi } from "vitest";
import { hasProcfs } from "../../../test/support/programs.js";
import { EntrantProcess } from "../process/entrant-process.js";
import { Reaper } from "../process/reaper.js";
import { Log } from "../protocol/output.js";
import { DEFAULT_LIMITS } from "../records/limits.js";
import { Conversation } from "./conversation.js";

const STEPS = `const say = (word) => fs.writeSync(1, "@abax " + word + "\\n");
  const used = () => Object.values(process.cpuUsage()).reduce((a, b) => a + b) / 1e6;
  const workUntil = (seconds) => { while (used() < seconds); };`;

test.runIf(hasProcfs()).each([
  ["a host's start is free", 'workUntil(1); say("loading");', "ready"],
  ["what follows is charged", 'say("loading"); workUntil(2.3);', "used"],
  ["only the first word counts", 'while (used() < 2.2) { say("loading"); workUntil(used() + 0.1); }', "used"],
  ["a slow host leaves the entrant all its time", 'workUntil(2.3); say("loading"); workUntil(2.55);', "ready"],
  ["a host that never starts is ended", "workUntil(Infinity);", "no start"],
  ["a program without a host gets nothing free", 'workUntil(1); say("loading");', "used", false],
])("with 0.5 s to load, %s", async (_, steps, outcome, announcesLoading = true) => {
  const reaper = await Reaper.start();
  const command = {
    argv: [process.execPath, "--eval", `${STEPS} ${steps} say("ready"); process.stdin.resume();`],
    cwd: reaper.folder,
    env: { ABAX_SEAT: reaper.folder },
    tag: `ABAX_SEAT=${reaper.folder}`,
    depth: 0,
    announcesLoading,
  };
  const host = await EntrantProcess.start(command, new Log(), reaper);
  onTestFinished(async () => {
    host.kill();
    await host.gone;
    host.tree.close();
    await reaper.close();
  });
  const conversation = new Conversation(host, { ...DEFAULT_LIMITS, loadSeconds: 0.5 }, { cores: 1 });
  const start = { kind: "start", seed: 1, seconds: 1, settings: "" };
  const { reply } = (await conversation.start(start)) ? await conversation.ask(start) : { reply: "no start" };
  expect(reply.word ?? reply).toBe(outcome);
});

test("memory that was used while the referee slept counts, though the answer follows at once", async () => {
  // The clock stands still, so only the first check of memory is due.
  vi.spyOn(performance, "now").mockReturnValue(1000);
  let [bytes, bytesAtLastReading] = [0, 0];
  // Like a real tree, this one looks at memory again only after its usage has been read.
  const tree = {
    usage() {
      bytesAtLastReading = bytes;
      return { cpuSeconds: 0, waitSeconds: 0 };
    },
    memoryBytes: () => bytesAtLastReading,
  };
  const replies = [];
  async function sleep() {
    if (bytes > 0) replies.push({ word: "move", rest: "1 al" });
    bytes = 2 ** 40;
  }
  const host = { tree, replies, sleep, send() {}, resume() {}, pause() {}, findExcessFiles() {} };
  const asked = new Conversation(host, DEFAULT_LIMITS, { cores: 1 }).ask({
    kind: "getmove",
    id: 1,
    seconds: 1,
    player: 0,
    position: "",
  });
  await expect(asked).rejects.toMatchObject({ cause: "memory" });
});
