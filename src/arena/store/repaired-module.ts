/** Moves a folder's games over to a repaired module, so that a fault in the rules does not cost the games before it. */
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../common/errors.js";
import { findGame, type GameChoice, needsStartSeed } from "../../games/internal.js";
import type { GameRecord } from "../records/game-record.js";
import { parseRecord, replayRecord } from "../records/parse-record.js";
import { readJson, storeFile } from "./files.js";
import { saveGameModule } from "./game-module.js";

/** In games/, and among those that an appeal has set aside. */
const RECORD_PATH = /(^|[\\/])games[\\/][^\\/]+\.json$/;

/**
 * Gives each stored record the repaired module's key. It throws an InputError, and changes nothing, unless every game
 * goes exactly as it did. A call that was cut short may be made again.
 */
export async function moveToRepairedModule(folder: string, stored: GameChoice, repaired: GameChoice): Promise<void> {
  const refuse = (reason: string): InputError =>
    new InputError(`the games in ${folder} cannot count under the repaired module: ${reason}`, {
      code: "repair-changes-games",
    });
  if (!isDeepStrictEqual(stored.rules, repaired.rules)) throw refuse("the settings are not the same");
  if (maxScoreOf(stored) !== maxScoreOf(repaired)) throw refuse("maxScore is not the same");
  const [wasSeeded, isSeeded] = [stored, repaired].map(({ game, rules }) => needsStartSeed(findGame(game), rules));
  if (wasSeeded !== isSeeded) throw refuse("seededStart is not the same");

  for await (const { path, record } of recordsOf(folder, stored.game)) {
    if (!goesAlike(record, { ...record, game: repaired.game })) throw refuse(`${path} would have gone differently`);
  }
  await saveGameModule(folder, repaired.game);
  for await (const { path, record } of recordsOf(folder, stored.game)) {
    await storeFile(path, `${JSON.stringify({ ...record, game: repaired.game })}\n`);
  }
}

function maxScoreOf({ game, rules }: GameChoice): number {
  return findGame(game).maxScore(rules);
}

/** One at a time, since a large league's records may not fit in memory. */
async function* recordsOf(folder: string, game: string): AsyncGenerator<{ path: string; record: GameRecord }> {
  const names = await readdir(folder, { recursive: true });
  for (const name of names.filter((candidate) => RECORD_PATH.test(candidate)).sort()) {
    const path = join(folder, name);
    const data = (await readJson(path)) as Partial<GameRecord> | null | undefined;
    if (data?.game === game) yield { path, record: parseRecord(data) };
  }
}

function goesAlike(original: GameRecord, repaired: GameRecord): boolean {
  const before = courseOf(original);
  try {
    return isDeepStrictEqual(before, courseOf(repaired));
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** All that the entrants were told at each move, and all that counts at the end. */
function courseOf(record: GameRecord): unknown[] {
  const game = findGame(record.game);
  return replayRecord(record).map((state) =>
    game.withTimeLimit(state, () => [game.toMove(state), game.formatPosition(state), game.scores(state)]),
  );
}
