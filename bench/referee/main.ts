/** `npm run bench -- referee [--games N]`: the referee process's own CPU time, beside a bare round trip over pipes. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Command } from "commander";
import type * as Arena from "../../src/arena/index.js";
import { integer } from "../../src/cli/options.js";
import { formatCount, formatSeconds, formatTable, plural } from "../../src/common/format.js";
import { PRESETS } from "../../src/mancala/rules.js";
import { cpuSeconds } from "../measure.js";

// The built library, as users get it.
const { DEFAULT_LIMITS, readEntrant, Referee } = (await import(
  new URL("../../dist/arena/index.js", import.meta.url).href
)) as typeof Arena;

const QUESTION = "getmove 1 0 60 0 (0 0 ((4 4 4 4 4 4 4 4) (4 4 4 4 4 4 4 4)))\n";
const ROUND_TRIPS = 5000;

/** The least that any referee pays for a move: a line to another process, and a line back. */
async function pipeSeconds(): Promise<number> {
  const echo = spawn(process.execPath, ["-e", "process.stdin.pipe(process.stdout)"]);
  const roundTrip = async (): Promise<void> => {
    echo.stdin.write(QUESTION);
    await once(echo.stdout, "data");
  };
  await roundTrip();
  const start = cpuSeconds();
  for (let trip = 0; trip < ROUND_TRIPS; trip++) await roundTrip();
  const seconds = cpuSeconds() - start;
  echo.stdin.end();
  return seconds / ROUND_TRIPS;
}

/** Moves are timed from a game's first to its last. All the rest, starting and ending two processes, is the game's. */
async function refereeSeconds(
  referee: Arena.Referee,
  player: string,
  games: number,
): Promise<{ moves: number; aMove: number; aGame: number }> {
  const entrant = await readEntrant(player);
  const entrants: Arena.GameJob["entrants"] = [entrant, { ...entrant, name: "twin" }];
  let [moves, moving] = [0, 0];
  const start = cpuSeconds();
  for (let seed = 0; seed < games; seed++) {
    const readings: number[] = [];
    const job = { id: "bench", rules: PRESETS.mancala2003, limits: DEFAULT_LIMITS, seed, opening: [], entrants };
    const { forfeits } = await referee.play(job, { onMove: () => readings.push(cpuSeconds()) });
    if (forfeits.length > 0) throw new Error(`${player} forfeited: ${forfeits[0].message}`);
    moves += readings.length - 1;
    moving += readings[readings.length - 1] - readings[0];
  }
  return { moves, aMove: moving / moves, aGame: (cpuSeconds() - start - moving) / games };
}

const { games } = new Command("referee")
  .option("--games <n>", "games for each player", integer(1, 10_000), 20)
  .parse()
  .opts<{ games: number }>();

const pipe = await pipeSeconds();
const rows = [["players", "moves", "a move", "pipe round trip", "ratio", "start and end of a game"]];
const referee = await Referee.open();
try {
  // One answers at once. The other thinks, so that the referee has to watch its clock meanwhile.
  for (const player of ["random", "engine:time=0.01"]) {
    const { moves, aMove, aGame } = await refereeSeconds(referee, player, games);
    const ratio = (aMove / pipe).toFixed(1);
    rows.push([player, formatCount(moves), formatSeconds(aMove), formatSeconds(pipe), ratio, formatSeconds(aGame)]);
  }
} finally {
  await referee.close();
}
console.log(`The referee's own CPU time, ${plural(games, "game")} a row, sandbox ${referee.sandboxed ? "on" : "off"}.`);
console.log(
  `The ratio is a move over a round trip. The target is under 1 ms a move.\n\n${formatTable(rows, "lrrrrr")}`,
);
