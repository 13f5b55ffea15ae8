/** Reads a player for one game, and tells a user who has named another game's entrants what is wrong. */
import { stat } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { InputError, quote } from "../../common/errors.js";
import { DEFAULT_GAME, findGame, type GameChoice } from "../../games/internal.js";
import { findSupport } from "../../games/node/internal.js";
import { OptionsError } from "../options-error.js";
import { isBuiltIn, parseBuiltIn } from "./built-in-spec.js";
import { type Entrant, readEntrant } from "./entrant.js";
import { ARCHIVE_ENDING, describeFileNames, guessGameId, parseEntrantFileName } from "./file-names.js";

/** Like `readEntrant`, but the player must be one for the game of that key. */
export async function readEntrantFor(game: string, player: string): Promise<Entrant> {
  const { id, title } = findGame(game);
  if (!isBuiltIn(player)) {
    await checkName(player, id);
  } else if (id !== DEFAULT_GAME.id && parseBuiltIn(player).player === "engine") {
    throw new InputError(`engine plays only ${DEFAULT_GAME.title}; for ${title} there are minimax, greedy and random`, {
      code: "another-game",
    });
  }
  return readEntrant(player);
}

/** Refuses a built-in whose weights are damaged or for other rules, before it can forfeit a game over that. */
export function checkBuiltInWeights({ game, rules }: GameChoice, entrants: readonly Entrant[]): void {
  for (const entrant of entrants) {
    if (entrant.kind !== "built-in" || !entrant.weights) continue;
    try {
      findSupport(game).checkWeights?.(rules, new TextDecoder().decode(entrant.weights.contents));
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${entrant.spec}: ${error.message}`) : error;
    }
  }
}

async function checkName(path: string, gameId: string): Promise<void> {
  const info = await stat(path).catch(() => undefined);
  const fileName = basename(resolve(path)) + (info?.isDirectory() ? ARCHIVE_ENDING : "");
  if (!info || parseEntrantFileName(fileName, gameId)) return;
  refuseOtherGame(path, fileName, gameId);
  if (!info.isFile()) return;
  const mistake = `${quote(fileName)} is not an entrant's file name: that is ${describeFileNames(gameId)}`;
  if (guessGameId(fileName, gameId) === undefined) throw new InputError(mistake);
  throw new OptionsError("another-game", (nameOf) => `${mistake}. ${ownGameAdvice(nameOf("game"))}`);
}

/** Throws if `fileName` is that of an entrant for a known game other than the one being played. */
export function refuseOtherGame(path: string, fileName: string, gameId: string): void {
  const other = parseEntrantFileName(fileName)?.game;
  if (other === undefined || parseEntrantFileName(fileName, gameId)) return;
  throw new OptionsError(
    "another-game",
    (nameOf) => `${path} is an entrant for ${other}, but the game is ${gameId}; choose the game with ${nameOf("game")}`,
  );
}

export function ownGameAdvice(gameOption: string): string {
  return `For a game of your own, give its module with ${gameOption}`;
}
