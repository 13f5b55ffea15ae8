import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { describe, expect, test, vi } from "vitest";
import { entrantOf, playGame } from "../../../test/support/arena.js";
import { root, scratchFolder } from "../../../test/support/cli.js";
import { hasProcfs, hasProgram, hasPython, hasSandbox } from "../../../test/support/programs.js";
import { readEntrant } from "../entrants/entrant.js";
import { findProgram } from "./find-program.js";

const sample = (name) => readEntrant(join(root, "test/samples/entrants", name));

const pythonSource = (body) => `import ctypes, mmap, os, signal, subprocess, threading, time
from abax import mancala
MB = 2**20
libc = ctypes.CDLL(None, use_errno=True)
${body}
def getmove(board, player, context):
    time.sleep(0.05)
    return mancala.legal_moves(context.rules, mancala.State(board, player, context.quiet_moves))[0]
`;
const python = (body) => entrantOf("pat-mancala.py", pythonSource(body));
const play = (entrant, sandbox, limits) => playGame([entrant, "random"], { referee: { sandbox }, limits });

/** Works in children of 4 ms for ever, and prints what they have used by their own clocks. */
const forker = (setUp, afterFork = "") =>
  entrantOf(
    "pat-mancala.c",
    `#include <signal.h>
    #include <stdio.h>
    #include <sys/wait.h>
    #include <time.h>
    #include <unistd.h>
    #include "abax/mancala.h"
    AbaxMove getmove(AbaxPosition position) {
      int ends[2]; pipe(ends); ${setUp};
      for (double total = 0, used; total < 20; printf("%f\\n", total += used), fflush(stdout)) {
        if (fork() == 0) {
          ${afterFork};
          while ((used = (double)clock() / CLOCKS_PER_SEC) < 0.004);
          write(ends[1], &used, sizeof used); _exit(0);
        }
        read(ends[0], &used, sizeof used); wait(NULL);
      }
      _exit(1);
    }`,
  );

const sandboxes = hasSandbox() ? ["off", "require"] : ["off"];

describe.runIf(hasProcfs() && hasProgram("gcc", "gcc")).each(sandboxes)("CPU time, with the sandbox %s", (sandbox) => {
  test.each([
    ["SIGCHLD is ignored", forker("signal(SIGCHLD, SIG_IGN)")],
    ["SA_NOCLDWAIT is set", forker("sigaction(SIGCHLD, &(struct sigaction){ .sa_flags = SA_NOCLDWAIT }, NULL)")],
    ["they are orphans", forker("", "if (fork()) _exit(0)")],
  ])("brief children are charged when %s", async (_, entrant) => {
    const { forfeits, output } = await play(entrant, sandbox, { seconds: 1, finalSeconds: 0.05 });
    expect(forfeits[0].message).toContain("used up its 1 s");
    expect(Math.max(...output[0].match(/^\d+\.\d+$/gm).map(Number))).toBeLessThan(2);
  });

  test("a program that would hide a second's work in each move is stopped near its limit", async () => {
    const { output } = await play(await sample("eve-mancala.c"), sandbox, { seconds: 0.2, finalSeconds: 0.05 });
    const used = output[0].match(/(?<=really used )\S+/g).map(Number);
    expect(used.reduce((sum, seconds) => sum + seconds) / used.length).toBeLessThan(0.35);
  });

  test("children that are waited for are charged no more than they use", async () => {
    const { output } = await play(forker(""), sandbox, { seconds: 0.5, finalSeconds: 0.05 });
    expect(Math.max(...output[0].match(/^\d+\.\d+$/gm).map(Number))).toBeGreaterThan(0.35);
  });
});

describe.runIf(hasProcfs() && hasPython()).each(sandboxes)("memory, with the sandbox %s", (sandbox) => {
  test("shared memory counts after its pages are dropped from the process", async () => {
    const hoarder = python(`table = mmap.mmap(-1, 96 * MB)
for _ in range(96):
    table.write(b"x" * MB)
    table.madvise(mmap.MADV_DONTNEED)`);
    expect((await play(hoarder, sandbox, { memoryMegabytes: 64 })).forfeits).toMatchObject([{ cause: "memory" }]);
  });

  test("memory counts after a process's first thread has ended", async () => {
    const hoarder = python(`def hold():
    time.sleep(0.1)
    table = b"x" * (96 * MB)
    time.sleep(60)
if os.fork() == 0:
    threading.Thread(target=hold).start()
    libc.pthread_exit(None)
time.sleep(60)`);
    expect((await play(hoarder, sandbox, { memoryMegabytes: 64 })).forfeits).toMatchObject([{ cause: "memory" }]);
  });
});

describe.runIf(hasPython()).each(sandboxes)("files, with the sandbox %s", (sandbox) => {
  test("a program may write beside itself", async () => {
    expect((await play(await sample("cachehere-mancala.py"), sandbox)).forfeits).toEqual([]);
  });

  test("a handed-in file may be changed, for one game", async () => {
    const source = pythonSource(`with open("debug.log", "a") as log: log.write("new")
print(open(os.path.join(os.path.dirname(__file__), "debug.log")).read())`);
    const files = { "hw/pat-mancala.py": Buffer.from(source), "hw/debug.log": Buffer.from("old ") };
    const entrant = entrantOf("pat-mancala.zip", zipSync(files));
    const { forfeits, output } = await playGame([entrant, { ...entrant, name: "twin" }], { referee: { sandbox } });
    expect({ forfeits, output }).toEqual({ forfeits: [], output: ["old new\n", "old new\n"] });
  });

  test("63 MiB fit, and 65 do not", async () => {
    const writer = (size, seconds) =>
      python(`with open("table", "wb") as file: file.write(bytes(${size} * MB))\ntime.sleep(${seconds})`);
    expect((await play(writer(63, 0.2), sandbox)).forfeits).toEqual([]);
    expect((await play(writer(65, 60), sandbox)).forfeits[0].message).toMatch(/No space left|more than 64 MiB/);
  });

  test("empty files are limited too", async () => {
    const entrant = python(
      'open("0", "w").close()\nfor name in range(1, 10100): os.link("0", str(name))\ntime.sleep(60)',
    );
    expect((await play(entrant, sandbox)).forfeits[0].message).toBe("it made more than 10000 files");
  });
});

describe.runIf(hasSandbox() && hasPython())("in the sandbox", () => {
  test("there is no memfd to hold memory in", async () => {
    const { forfeits } = await play(await sample("mem-mancala.py"), "require", { memoryMegabytes: 64 });
    expect(forfeits[0].message).toContain("Function not implemented");
  });

  test("nor is there System V memory, or a file system of the entrant's own", async () => {
    const entrant = python(`import errno
for call, *args in [(libc.shmget, 0, MB, 0o600), (libc.semget, 0, 1, 0o600), (libc.msgget, 0, 0o600), (libc.mount, b"", b"/tmp", b"tmpfs", 0, None)]:
    print(call(*args), errno.errorcode[ctypes.get_errno()])`);
    expect((await play(entrant, "require")).output[0]).toBe("-1 ENOSYS\n".repeat(4));
  });

  test.each([".", "/scratch", "/tmp", "/dev/shm"])(
    "a bubblewrap without --size keeps the limit of %s, even on a deleted file",
    async (path) => {
      const folder = scratchFolder();
      const script = `#!/bin/sh\ncase "$*" in *--size*) exit 1;; esac\nexec ${findProgram("bwrap")} "$@"\n`;
      writeFileSync(join(folder, "bwrap"), script, { mode: 0o755 });
      vi.stubEnv("PATH", `${folder}:${process.env.PATH}`);
      const entrant = python(
        `file = open("${path}/table", "wb")\nos.remove(file.name)\nfile.write(bytes(65 * MB))\ntime.sleep(60)`,
      );
      const { forfeits } = await play(entrant, "require");
      expect(forfeits).toMatchObject([{ cause: "memory", message: "it wrote more than 64 MiB of files" }]);
    },
  );

  test.runIf(existsSync("/usr/bin/python3"))("pools, shared memory and subprocesses work", async () => {
    const script = `import multiprocessing, multiprocessing.shared_memory
if __name__ == "__main__":
    multiprocessing.shared_memory.SharedMemory(create=True, size=4096).unlink()
    for method in ["fork", "spawn", "forkserver"]:
        with multiprocessing.get_context(method).Pool(2) as pool: print(pool.map(abs, [-1, -2]))`;
    const entrant = python(
      `open("pools.py", "w").write('''${script}''')\nsubprocess.run(["/usr/bin/python3", "pools.py"])`,
    );
    const { forfeits, output } = await play(entrant, "require");
    expect({ forfeits, output: output[0] }).toEqual({ forfeits: [], output: "[1, 2]\n".repeat(3) });
  });
});
