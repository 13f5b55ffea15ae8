/** Every JSON field of an earlier release's commands and routes is still there. src/cli/demo.test.ts checks the demo's. */
import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { abax, abaxJson, root, scratchFolder } from "./support/cli.js";
import { canRunQueue, startRedis } from "./support/queue.js";
import { freePort } from "./support/servers.js";
import { expectReleasedNames, fieldPaths } from "./support/release-names.js";
import { folderOf, SMALL_GAME, startAbax } from "./support/tournament.js";

const SMALL = SMALL_GAME.join(" ");
const FIRST_LEGAL_MOVE = `import { legalMoves } from "abax/mancala";
export const getmove = (board, player, { rules, quietMoves }) => legalMoves(rules, { board, player, quietMoves })[0];`;
const FAILS = `export const getmove = () => { console.log("about to fail"); throw new Error("no move"); };`;
const NEVER_ANSWERS = "export const getmove = () => new Promise(() => setInterval(() => {}, 1000));";
const GROWTH_MODULE = `export const input = (n) => Array.from({ length: n }, (_, i) => i);
export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const fails = () => { throw new Error("no answer"); };`;

/** Each list's commands run in order, in one folder. Each key is a command, and its value holds the arguments of each run. */
const COMMANDS = {
  "json-sums-and-board": {
    "maxsum run": "examples/numbers.txt",
    "maxsum study": "--sizes 8,16,32,64 --algorithm 4 --out plots",
    // Live timings may fit no law, and then lack a curve. The table's always have one.
    growth: [
      "sums.mjs --sizes 8,16,32,64 --budget 0.5 --expect sum=n --out plots",
      "examples/growth-times.csv --out plots",
    ],
    "board demo": "",
    "board run": "examples/board-script.txt --size 10",
  },
  "json-bdd": {
    "bdd tictactoe": "",
    "bdd warmup": "--board xxo.o....",
    "bdd choose": "2 4 --draw choose.dot",
    "bdd queens": "4",
    "bdd cube": "3",
    "bdd eval": "a&b --save rule.bdd",
    "bdd count": "examples/wet-grass.cnf",
    "bdd sample": "examples/bicycle.cnf --count 1",
    "bdd features": "examples/bicycle.cnf",
    "bdd circuit": "examples/adder.bench",
    "bdd equivalent": "examples/adder.bench examples/adder-faulty.bench",
    "bdd reach": "examples/lock.bench --bad open",
    "bdd fault-tree": "examples/cooling.xml",
  },
  "json-mancala": {
    "mancala apply": "hl cr",
    "mancala perft": "2",
    "mancala move": ["--depth 2", `--entrant hand-ins/ann-mancala.mjs ${SMALL}`],
    "mancala solve": "--rules kalah --bowls 3 --stones 2 --threads 1 --cache cache",
    "mancala play": "",
    "mancala export": "--username pat --out entries",
    "mancala train": "--bowls 2 --stones 2 --effort 0.01 --out weights.json",
  },
  "json-arena": {
    new: "pat --language typescript",
    check: [`hand-ins/ann-mancala.mjs ${SMALL} --time 5`, `hand-ins ${SMALL} --time 5`],
    match: `hand-ins/bob-mancala.mjs greedy ${SMALL} --games 2 --sprt 0,20 --out games`,
    replay: "games/game-0001.json --boards --analyse",
    "game apply": "othello d3 c5",
    "game perft": "connect4 2",
    "game check": "examples/isolation.ts",
  },
};

const REPORT_COMMANDS = { "report sums": "--name Ada", "report board": "--name Ada", bundle: "--name Ada" };

function workFolder() {
  const folder = folderOf({
    "sums.mjs": GROWTH_MODULE,
    "hand-ins/ann-mancala.mjs": FIRST_LEGAL_MOVE,
    "hand-ins/bob-mancala.mjs": FAILS,
    "hand-ins/notes.txt": "",
    "hand-ins/teams.csv": "team,name\nreds,ann\nreds,bob\n",
  });
  cpSync(join(root, "examples"), join(folder, "examples"), { recursive: true });
  return folder;
}

const wordsOf = (line) => line.trim().split(" ");

async function jsonOf(started) {
  const { status, stdout, stderr } = await started.ended;
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

/** Starts `abax serve`. Returns what it printed, and a function that reads a route. */
async function serve(folder, prefix = "tournament/v1") {
  const { child } = startAbax(["serve", folder, "--port", "0", "--json"]);
  const printed = JSON.parse((await once(child.stdout, "data"))[0]);
  const read = async (route) => (await fetch(new URL(`${prefix}/${route}`, printed.url))).json();
  return { printed, read };
}

function expectReleasedFields(list, commands) {
  const cwd = workFolder();
  const runs = Object.entries(commands).flatMap(([command, each]) => [each].flat().map((rest) => [command, rest]));
  const fields = runs.flatMap(([command, rest]) => {
    const { stdout, stderr } = abax([...wordsOf(`${command} ${rest}`), "--json"], { cwd, input: "" });
    // The exit status is not checked, because that of `growth --expect` depends on timings.
    expect(stdout, stderr).not.toBe("");
    return fieldPaths(command, JSON.parse(stdout));
  });
  expectReleasedNames(list, fields);
}

test.each(Object.entries(COMMANDS))("%s", expectReleasedFields);

// Each report first measures for several seconds.
test.runIf(process.env.ABAX_SLOW_TESTS)("json-reports", () => expectReleasedFields("json-reports", REPORT_COMMANDS));

test("a finished tournament and its routes", async () => {
  const cwd = workFolder();
  const run = abaxJson(wordsOf(`tournament run hand-ins --out cup ${SMALL} --add greedy`), { cwd });
  const { printed, read } = await serve(join(cwd, "cup"));
  const state = await read("state.json");
  const games = await Promise.all(state.results.map(({ id }) => read(`games/${id}.json`)));
  const laterState = await read(`state.json?epoch=${state.epoch}&known=1`);
  expect(laterState.results).toEqual(state.results.slice(1));
  const record = JSON.parse(readFileSync(join(cwd, "cup/games", `${games[0].id}.json`), "utf8"));
  expectReleasedNames("json-tournament", [
    ...fieldPaths("tournament run", run),
    ...fieldPaths("tournament status", abaxJson(["tournament", "status", "cup"], { cwd })),
    ...fieldPaths("serve", printed),
    ...fieldPaths("tournament/v1/state.json", state),
    ...games.flatMap((game) => fieldPaths("tournament/v1/games/ID.json", game)),
    ...fieldPaths("a stored record", record),
  ]);
});

test("a finished league, its routes and its grades", async () => {
  const cwd = scratchFolder();
  cpSync(join(root, "test/samples/release-0.3.0/leagues/hand-ins"), join(cwd, "hand-ins"), { recursive: true });
  // Ann's cell is filled, Cy is not in the gradebook, Dan handed in nothing, and Eve's hand-in is left out.
  const gradebook = "Student,ID,Mancala\nAnn,1001,5\nBob,1002,\nDan,1004,\nEve,1005,\n";
  folderOf({ "export.csv": gradebook, "hand-ins/eeeeve_1005_5005_eve-mancala.zip": "broken" }, cwd);
  const run = abaxJson(wordsOf(`league run hand-ins --out league ${SMALL} --pairs 1 --seed 1`), { cwd });
  const grade = (rest) =>
    abaxJson(wordsOf(`grades league --gradebook export.csv --column Mancala --scale 60,100 ${rest}`), { cwd });
  const { read } = await serve(join(cwd, "league"), "results/v1");
  expectReleasedNames("json-league", [
    ...fieldPaths("league run", run),
    ...fieldPaths("grades", grade("--out kept.csv")),
    ...fieldPaths("grades", grade("--out replaced.csv --overwrite")),
    ...fieldPaths("results/v1/state.json", await read("state.json")),
    ...fieldPaths("results/v1/games/ID.json", await read(`games/${run.games[0].id}.json`)),
  ]);
});

test.runIf(canRunQueue())("a tournament that is running on a worker", async () => {
  const { url } = await startRedis();
  const worker = startAbax(wordsOf(`worker --queue ${url} --jobs 2 --json`));
  const handIns = folderOf({ "ann-mancala.mjs": NEVER_ANSWERS });
  const out = scratchFolder();
  const run = startAbax(["tournament", "run", handIns, "--out", out, "--add", "greedy", "--queue", url, ...SMALL_GAME]);
  const { read } = await serve(out);
  let state;
  await run.until(async () => {
    state = await read("state.json");
    return state.live.length > 0;
  });
  let status;
  await run.until(() => {
    status = abaxJson(["tournament", "status", out]);
    return status.workers?.length > 0;
  });

  // The first signal waits for the running games, and the second gives them up.
  worker.child.kill("SIGINT");
  worker.child.kill("SIGTERM");
  expectReleasedNames("json-queue", [
    ...fieldPaths("tournament/v1/state.json", state),
    ...fieldPaths("tournament status", status),
    ...fieldPaths("worker", JSON.parse((await worker.ended).stdout)),
  ]);
});

test("a KGP server and its client", async () => {
  const port = await freePort();
  const server = startAbax(wordsOf(`kgp serve --port ${port} ${SMALL} --games 1 --engine-time 0.01 --json`));
  await server.until((stderr) => stderr.includes("Listening"));
  const client = startAbax(wordsOf(`kgp connect 127.0.0.1:${port} --time 0.01 --json`));
  expectReleasedNames("json-kgp", [
    ...fieldPaths("kgp connect", await jsonOf(client)),
    ...fieldPaths("kgp serve", await jsonOf(server)),
  ]);
});
