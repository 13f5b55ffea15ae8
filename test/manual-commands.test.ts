/** Runs each page's shell commands in order and checks the output shown, in a folder that holds examples/ and what the reader is taken to have. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync } from "node:fs";
import { delimiter, join } from "node:path";
import { zipSync } from "fflate";
import { describe, expect, onTestFinished, test } from "vitest";
import { starter } from "../src/arena/index.js";
import { main, root } from "./support/cli.js";
import { examplesOf, expectShown, pages } from "./support/manual.js";
import { hasChez, hasProgram, hasPython, hasSandbox, hasShell } from "./support/programs.js";
import { freePort } from "./support/servers.js";
import { folderOf } from "./support/tournament.js";

const { source } = starter("pat", "scheme");
const engine = `export * from ${JSON.stringify(join(root, "dist/mancala/index.js"))};`;
const READERS_FILES = {
  "bin/abax": `#!/bin/sh\nexec "${process.execPath}" "${main}" "$@"\n`,
  "hand-ins/pat-mancala.ss": source,
  "hand-ins/sam-mancala.ss": starter("sam", "scheme").source,
  "submissions.zip": zipSync({
    "leepat_1_501_pat-mancala.ss": Buffer.from(source),
    "leesam_2_502_sam-mancala.ss": Buffer.from(starter("sam", "scheme").source),
  }),
  "export.csv": 'Student,ID,Section,Mancala (9)\n"Lee, Pat",1,A,\n"Lee, Sam",2,A,\n',
  "new/pat-mancala.ss": source,
  "old/pat-mancala.ss": source,
  "new-mancala.mjs": engine,
  "old-mancala.mjs": engine,
};

/** The only changes made to a command: servers stay on this machine, and long work is cut short. A later flag wins. */
const changes = (port) => [
  [/0\.0\.0\.0/, `127.0.0.1 --port ${port} --save ""`],
  [/lab-server/, `127.0.0.1:${port}`],
  [/^abax kgp serve.*/, `$& --port ${port} --engine-time 0.01`],
  [/^abax kgp connect localhost/, `abax kgp connect 127.0.0.1:${port} --time 0.01`],
  [/^abax league run.*/, "$& --pairs 2"],
  [/^abax serve.*/, "$& --port 0"],
  [/^abax match (?!engine:|greedy|minimax).*/, "$& --games 2 --time 0.02"],
  [/^abax match engine:(?!.*--games).*/, "$& --games 2"],
  [/^abax mancala move.*--time.*/, "$& --time 0.1"],
  [/^abax mancala train.*/, "$& --effort 0.01"],
  [/^abax match engine:weights.*/, "$& --time 0.02"],
  [/^abax growth.*/, "$& --budget 0.2"],
  [/^abax growth(?!.*--instructions).*--run.*/, "$& --no-instructions"],
  [/^seq 100000000/, "seq 100000"],
];
/** CI runs `npm test`, and the package's test installs and bundles. The demo has a test of its own. */
const TESTED_ELSEWHERE = /^(npm|abax bundle) /;
const SERVER = /^(redis-server|abax (serve|worker|kgp serve))/;
const SERVER_IS_UP = /Ready to accept|is ready|127\.0\.0\.1:\d/;

function commandsOf(script) {
  const lines = script.split("\n");
  return lines.map((line) => line.replace(/\s+# .*/, "")).filter((line) => line !== "" && !TESTED_ELSEWHERE.test(line));
}

async function run(command, cwd, env) {
  const child = spawn("bash", ["-o", "pipefail", "-c", command], { cwd, env, stdio: ["ignore", "pipe", "pipe"] });
  onTestFinished(() => void child.kill());
  let output = "";
  const up = new Promise((resolve) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => SERVER_IS_UP.test((output += chunk)) && SERVER.test(command) && resolve([0]));
    }
  });
  const [status] = await Promise.race([up, once(child, "close")]);
  expect(status, `${command}\n${output}`).toBe(0);
  return output;
}

const hasPrograms =
  hasShell() &&
  hasProgram("bash", "bash") &&
  hasChez() &&
  hasSandbox() &&
  hasProgram("gcc", "gcc") &&
  hasPython() &&
  hasProgram("redis-server", "redis-server");

describe.runIf(hasPrograms)("the commands", () => {
  const hasCommands = ({ text }) => examplesOf(text).some(({ script }) => commandsOf(script).length > 0);
  test.each(pages.filter(hasCommands))("of $name run, and print what is shown", async ({ text }) => {
    const folder = folderOf(READERS_FILES);
    chmodSync(join(folder, "bin/abax"), 0o755);
    cpSync(join(root, "examples"), join(folder, "examples"), { recursive: true });
    const env = { ...process.env, PATH: join(folder, "bin") + delimiter + process.env.PATH, XDG_CACHE_HOME: folder };
    const table = changes(await freePort());
    for (const { script, shown } of examplesOf(text)) {
      let output = "";
      for (const written of commandsOf(script)) {
        const command = table.reduce((line, [pattern, replacement]) => line.replace(pattern, replacement), written);
        const [, name, value] = /^export (\w+)=(\S+)$/.exec(command) ?? [];
        if (name) env[name] = value;
        else output += await run(command, folder, env);
      }
      if (shown) expectShown(shown, output);
    }
  });
});
