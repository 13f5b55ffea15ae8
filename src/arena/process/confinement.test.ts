import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { entrantOf, jsEntrant, playGame } from "../../../test/support/arena.js";
import { main, root, scratchFolder } from "../../../test/support/cli.js";
import { hasJava, hasProcfs, hasPython, hasSandbox, hasShell } from "../../../test/support/programs.js";
import { readEntrant } from "../entrants/entrant.js";
import { Referee } from "../referee/referee.js";
import { listProcesses, ProcFile } from "./usage/procfs.js";

const SPIN = "while :; do :; done";

const unique = () => `abax-test-${crypto.randomUUID()}`;
const runningWith = (word) =>
  listProcesses().filter((pid) => new ProcFile(`${pid}/cmdline`).readOnce()?.includes(word));

describe.runIf(hasProcfs() && hasShell()).each(hasSandbox() ? ["off", "require"] : ["off"])(
  "with the sandbox %s",
  (sandbox) => {
    const referee = { sandbox };
    const withChildren = (body) =>
      jsEntrant(`import { spawn, spawnSync } from "node:child_process";
      export async function getmove(board, player) { ${body}; return legal(board, player); }`);

    test.each([
      ["a child", (word) => `spawnSync("sh", ["-c", "${SPIN} # ${word}"])`],
      ["many brief children", (word) => `spawnSync("sh", ["-c", "while :; do /bin/true; done # ${word}"])`],
      [
        "an orphan in its own session",
        (word) => `spawn("sh", ["-c", "(${SPIN}) & # ${word}"], { detached: true }); await new Promise(() => {})`,
      ],
    ])("the time of %s is charged, and it ends with the game", async (_, body) => {
      const word = unique();
      const record = await playGame([withChildren(body(word)), "random"], { referee, limits: { seconds: 0.5 } });
      expect(record.forfeits[0].message).toContain("used up its 0.5 s");
      await vi.waitFor(() => expect(runningWith(word)).toEqual([]), { timeout: 60_000 });
    });

    test("an entrant does not run on the other's turn", async () => {
      const ponderer = jsEntrant(`const tick = () => console.log(String(process.hrtime.bigint()));
      setInterval(tick, 5);
      export function getmove(board, player) { tick(); return legal(board, player); }`);
      const slow = jsEntrant(
        `let wait = 500;
        export async function getmove(board, player) {
          const start = process.hrtime.bigint();
          await new Promise((done) => setTimeout(done, wait));
          if (wait > 0) console.log(start + "\\n" + process.hrtime.bigint());
          wait = 0;
          return legal(board, player);
        }`,
        "slow",
      );
      const { output } = await playGame([ponderer, slow], { referee });
      // Only the order of these moments counts. The ponderer ticks before and after the other's turn, and never in it.
      const [ticks, [start, end]] = output.map((text) => text.trim().split("\n").map(BigInt));
      const phases = ticks.map((tick) => (tick < start ? "before" : tick > end ? "after" : "during"));
      expect([...new Set(phases)]).toEqual(["before", "after"]);
    });

    test("an executable gets SIGINT and the last chance, and may have CRLF", async () => {
      const script = `#!/usr/bin/env sh
      trap 'thinking=' INT
      read start; echo "@abax ready final"
      read kind id rest; thinking=yes; printf "hmm"
      while [ "$thinking" ]; do :; done
      read kind id rest; echo "@abax move $id (B L)"
      read kind id rest; exit 3\n`.replaceAll("\n", "\r\n");
      const record = await playGame([entrantOf("sh-mancala", script), "random"], {
        referee,
        limits: { seconds: 0.05 },
      });
      expect(record).toMatchObject({ moves: ["bl"], lastChances: [0], end: "error", output: ["hmm", ""] });
      expect(record.forfeits[0].message).toContain("exit code 3");
    });

    test.each([
      ["words like the sandbox's", 'echo "bwrap: hello" >&2; exit 1'],
      ["a flood of replies", 'yes "@abax warning" | head -n 5000; exit 1'],
      ["a signal to its whole group", "kill -KILL 0"],
    ])("an entrant that ends with %s forfeits", async (_, script) => {
      const record = await playGame([entrantOf("echo-mancala", `#!/bin/sh\n${script}\n`), "random"], { referee });
      expect(record.forfeits).toMatchObject([{ player: 0, cause: "error", phase: "loading" }]);
    });

    test.each([
      ["#!/usr/bin/env -S WORD=set sh -e", "set\n"],
      ["#!/bin/sh \0x", "\n"],
    ])("a script may start with %j", async (firstLine, output) => {
      const record = await playGame([entrantOf("pat-mancala", `${firstLine}\necho $WORD\n`), "random"], { referee });
      expect(record.output[0]).toBe(output);
    });

    test("a damaged binary forfeits", async () => {
      const record = await playGame([entrantOf("elf-mancala", "\x7fELF\0\0"), "random"], { referee });
      expect(record.forfeits).toMatchObject([{ player: 0, cause: "error" }]);
    });

    test("no process outlives a referee that is killed", async () => {
      const word = unique();
      const file = join(scratchFolder(), "pat-mancala");
      writeFileSync(file, `#!/bin/sh\nsetsid sh -c 'sleep 600; : ${word}' &\nexec sh -c 'sleep 600; : ${word}'\n`);
      const program = `import { DEFAULT_LIMITS, readEntrant, Referee } from "abax/arena"; import { makeRules } from "abax/mancala";
      const entrants = [await readEntrant(process.argv[1]), await readEntrant("random")];
      const referee = await Referee.open({ sandbox: "${sandbox}" });
      await referee.play({ id: "1", rules: makeRules(), limits: { ...DEFAULT_LIMITS, loadSeconds: 600 }, seed: 1, opening: [], entrants });`;
      const child = spawn(process.execPath, ["--input-type=module", "-e", program, file], { cwd: root });
      onTestFinished(() => child.kill("SIGKILL"));
      await vi.waitFor(() => expect(runningWith(word)).toHaveLength(2), { timeout: 60_000 });
      child.kill("SIGKILL");
      await vi.waitFor(() => expect(runningWith(word)).toEqual([]), { timeout: 60_000 });
    });
  },
);

test.runIf(hasSandbox())(
  "the sandbox hides files, the network and the environment, and has one scratch folder",
  async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, "sam-mancala.ss"), "secret");
    const server = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
    await once(server, "listening");
    onTestFinished(() => server.close());
    vi.stubEnv("COURSE_SECRET", "42");
    onTestFinished(() => vi.unstubAllEnvs());
    const curious = jsEntrant(`import fs from "node:fs"; import net from "node:net";
    const can = (act) => { try { act(); return true; } catch { return false; } };
    console.log(JSON.stringify({
      read: can(() => fs.readFileSync("${folder}/sam-mancala.ss")),
      write: can(() => fs.writeFileSync("${folder}/note", "x")),
      scratch: can(() => fs.writeFileSync("note", "x")),
      secret: "COURSE_SECRET" in process.env,
      connect: await new Promise((done) => net.connect(${server.address().port}, "127.0.0.1", () => done(true)).on("error", () => done(false))),
    }));
    export const getmove = legal;`);
    const abilities = async (sandbox) =>
      JSON.parse((await playGame([curious, "random"], { referee: { sandbox } })).output[0]);

    expect(await abilities("require")).toEqual({
      read: false,
      write: false,
      scratch: true,
      secret: false,
      connect: false,
    });
    expect(existsSync(join(folder, "note"))).toBe(false);
    expect(await abilities("off")).toEqual({ read: true, write: true, scratch: true, secret: false, connect: true });
  },
);

describe.runIf(hasSandbox())("in the sandbox", () => {
  const play = async (name) => {
    const entrant = await readEntrant(join(root, "test/samples/entrants", name));
    return playGame([entrant, "random"], { referee: { sandbox: "require" } });
  };

  test.runIf(hasPython() && existsSync("/usr/bin/python3"))("Python can make a lock", async () => {
    expect((await play("lock-mancala")).forfeits).toEqual([]);
  });

  test.runIf(hasJava() && existsSync("/usr/bin/java"))("Java finds its settings", async () => {
    expect((await play("jo-mancala")).forfeits).toEqual([]);
  });
});

describe.runIf(hasShell() && hasProcfs())("with a faulty program", () => {
  function install(name, script) {
    const folder = scratchFolder();
    writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    vi.stubEnv("PATH", `${folder}:${process.env.PATH}`);
    onTestFinished(() => vi.unstubAllEnvs());
    return join(folder, name);
  }

  test("a blocked bubblewrap is reported with the cure", async () => {
    install("bwrap", "echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1");
    await expect(Referee.open({ sandbox: "require" })).rejects.toThrow(/Permission denied.*AppArmor.*apparmor_parser/s);
  });

  test("a sandbox that breaks after its trial is no forfeit", async () => {
    install("bwrap", 'case "$*" in *--version) exit 0;; esac; echo "no room" >&2; exit 1');
    const game = playGame([entrantOf("pat-mancala", "#!/bin/sh\n"), "random"], { referee: { sandbox: "require" } });
    await expect(game).rejects.toThrow(/could not start.*no room/);
  });

  test("the trial of a Scheme that hangs does not outlive the referee", async () => {
    const scheme = install("scheme", "while :; do sleep 1; done");
    const file = join(scratchFolder(), "pat-mancala.ss");
    writeFileSync(file, "");
    const child = spawn(process.execPath, [main, "check", file], { env: { ...process.env, ABAX_SCHEME: scheme } });
    onTestFinished(() => child.kill("SIGKILL"));
    await vi.waitFor(() => expect(runningWith(scheme)).not.toEqual([]), { timeout: 60_000 });
    child.kill("SIGKILL");
    await vi.waitFor(() => expect(runningWith(scheme)).toEqual([]), { timeout: 60_000 });
  });
});

test("without bubblewrap there is a warning, or a refusal if the sandbox is required", async () => {
  vi.stubEnv("PATH", scratchFolder());
  onTestFinished(() => vi.unstubAllEnvs());
  const onWarning = vi.fn();
  await (await Referee.open({ onWarning })).close();
  expect(onWarning.mock.calls[0][0]).toContain("bubblewrap is not installed");
  await expect(Referee.open({ sandbox: "require" })).rejects.toThrow("must run in the sandbox");
});

test("a missing interpreter stops the run before any game", async () => {
  const entrants = [entrantOf("pat-mancala", "#!/usr/bin/env no-such-language\n")];
  await expect(Referee.open({ entrants })).rejects.toThrow("pat-mancala needs no-such-language");
});
