import { findGame, type GameChoice, GameFault, moduleOf } from "../../games/internal.js";
import { checkPlay, openGame } from "../../games/node/internal.js";
import type { WarningListener } from "./warnings.js";

/** Enough to find a gross fault before any entrant plays. `abax game check` plays more. */
const GAMES_CHECKED = 5;
const CHECK_SEED = 1;

/** The game that a caller names, with its checked settings. Throws a GameFault if a module fails a short check. */
export async function openGameChoice(
  name: string | undefined,
  settings: unknown,
  onWarning: WarningListener,
): Promise<GameChoice> {
  const key = await openGame(name);
  const game = findGame(key);
  const rules = game.withTimeLimit(undefined, () => game.parseRules(settings));
  if (moduleOf(key)) {
    const { problems, warnings } = checkPlay(game, rules, GAMES_CHECKED, CHECK_SEED);
    const [problem] = problems;
    if (problem) throw new GameFault(game.id, problem.message, problem.moves);
    for (const warning of warnings) onWarning(warning);
  }
  return { game: key, rules };
}
