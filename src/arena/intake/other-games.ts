/** A class whose files are for another game must not pass for an empty one. */
import { posix } from "node:path";
import { ownGameAdvice, refuseOtherGame } from "../entrants/entrant-for-game.js";
import { guessGameId } from "../entrants/file-names.js";
import { OptionsError } from "../options-error.js";
import { withoutCopySuffix } from "./course-systems.js";

/** For a download that holds no entrant of the game being played. Throws if its files are named for another. */
export function refuseClassOfOtherGame(paths: readonly string[], gameId: string): void {
  const files = paths.map((path) => ({ path, name: withoutCopySuffix(posix.basename(path)) }));
  for (const { path, name } of files) refuseOtherGame(path, name, gameId);

  // A module's game is not known here, but it shows as one last word in several names.
  const seen = new Set<string>();
  for (const { name } of files) {
    const guess = guessGameId(name, gameId);
    if (guess === undefined) continue;
    if (seen.has(guess)) {
      const mistake = `the hand-ins' names end in -${guess}, but the game is ${gameId}`;
      throw new OptionsError("another-game", (nameOf) => `${mistake}. ${ownGameAdvice(nameOf("game"))}`);
    }
    seen.add(guess);
  }
}
