import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { abaxJson, scratchFolder } from "./cli.js";
import { folderOf, shellEntrant, SMALL_GAME, startAbax, storedGames } from "./tournament.js";

const STYLES = { ann: "al bl cl", bob: "cl bl al", cyd: "br ar cr" };
export const UNCONFINED = ["--sandbox", "off"];

/** The programs that wait at the gate have other hashes than the undisturbed ones, and so would have other pseudonyms. */
const SAME_DRAW = ["--show-names"];
const comparable = (games) => games.map((game) => ({ ...game, worker: undefined, hashes: undefined }));
let undisturbed;

/**
 * A tournament of three on a queue. No game gets past its second move until `open` is called, so a test can
 * act while games are running, without a race.
 */
export function queuedCup(url, ...args) {
  const [out, gate] = [join(scratchFolder(), "cup"), join(scratchFolder(), "gate")];
  const handIns = (first) =>
    folderOf(
      Object.fromEntries(
        Object.entries(STYLES).map(([name, moves]) => [`${name}-mancala`, shellEntrant(moves, first)]),
      ),
    );
  const gated = handIns(`while [ $id -gt 1 -a ! -e ${gate} ]; do sleep 0.05; done`);
  const command = (folder, to) => [
    "tournament",
    "run",
    folder,
    "--out",
    to,
    ...SMALL_GAME,
    ...UNCONFINED,
    ...SAME_DRAW,
  ];
  /** The lines of each running game's live file. */
  const live = () => {
    const names = existsSync(join(out, "live")) ? readdirSync(join(out, "live")) : [];
    return names.flatMap((name) => {
      try {
        const lines = readFileSync(join(out, "live", name), "utf8")
          .trim()
          .split("\n");
        return [lines.map((line) => JSON.parse(line))];
      } catch {
        return [];
      }
    });
  };
  return {
    out,
    live,
    /** The ids of the games that `worker` has made a move in. */
    runningOn: (worker) => live().flatMap(([game, move]) => (game.worker === worker && move ? [game.id] : [])),
    open: () => writeFileSync(gate, ""),
    playGroupsHere: () => abaxJson([...command(gated, out), "--stop-after", "groups"]),
    start: (env) => startAbax([...command(gated, out), "--queue", url, "--json", "--lease", "4", ...args], env),
    /** Checks that the run ends as one on a single machine does, each game once. Returns the worker of each game. */
    async finished(run) {
      const { status, stdout, stderr } = await run.ended;
      expect(status, stderr).toBe(0);
      const result = JSON.parse(stdout);
      undisturbed ??= abaxJson(command(handIns(":"), scratchFolder()));
      expect(comparable(result.games)).toEqual(comparable(undisturbed.games));
      expect([result.groups, result.results]).toEqual([undisturbed.groups, undisturbed.results]);
      const workers = Object.fromEntries(result.games.map(({ id, worker }) => [id, worker]));
      const stored = Object.values(storedGames(out)).map((text) => JSON.parse(text));
      expect(Object.fromEntries(stored.map(({ id, worker }) => [id, worker]))).toEqual(workers);
      return workers;
    },
  };
}
