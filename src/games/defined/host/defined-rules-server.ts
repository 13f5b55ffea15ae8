/**
 * Runs a game's rules for a Python entrant, as its child: `defined-rules-server.mjs GAME-FILE SETTING=VALUE…`.
 *
 * It prints the rules as JSON, and then the start as position 0. Each request, `ID PARENT MOVE DROPPED-ID…`, makes the
 * position ID by a legal move, and frees some others. The fields of a reply each follow a tab, which JSON never holds:
 * `ID [TO-MOVE, LEGAL-MOVES, SCORES, WINNER] BOARD`, or `ID fault PROBLEM`.
 */
import { readSync, writeFileSync } from "node:fs";
import type { GameFault } from "../fault.js";
import { parseSettings, readGameFile } from "../node/game-file.js";
import { Position } from "../position.js";

const INPUT = 0;
const OUTPUT = 1;
const READ_BYTES = 65_536;

const positions = new Map<string, Position>();

/** Blocking reads answer sooner than a stream would. */
function* requests(): Generator<string> {
  const buffer = Buffer.alloc(READ_BYTES);
  let unfinished = "";
  for (let count = readSync(INPUT, buffer); count > 0; count = readSync(INPUT, buffer)) {
    const lines = (unfinished + buffer.toString("latin1", 0, count)).split("\n");
    unfinished = lines.pop() as string;
    yield* lines;
  }
}

function describe(position: Position): string {
  const { toMove, legalMoves, scores, result } = position;
  return `${JSON.stringify([toMove, legalMoves, scores, result?.winner ?? null])}\t${position.formatBoard()}`;
}

function answer(id: string, makePosition: () => Position): void {
  let fields: string;
  try {
    const position = makePosition();
    fields = describe(position);
    positions.set(id, position);
  } catch (error) {
    fields = `fault\t${JSON.stringify((error as Partial<GameFault>).problem ?? String(error))}`;
  }
  writeFileSync(OUTPUT, `\t${id}\t${fields}\n`);
}

const [gameFile, ...settings] = process.argv.slice(2);
const rules = parseSettings(Object.fromEntries(settings.map((setting) => setting.split("=") as [string, string])));
writeFileSync(OUTPUT, `${JSON.stringify(rules)}\n`);
answer("0", () => Position.start(readGameFile(gameFile), rules));
for (const request of requests()) {
  const [id, parent, move, ...dropped] = request.split(" ");
  answer(id, () => (positions.get(parent) as Position).play(move));
  for (const droppedId of dropped) positions.delete(droppedId);
}
