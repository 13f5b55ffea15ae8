/** Picks what is public field by field, so that nothing else in the folder, or added to a record, gets out. */
import { type GameChoice, startSeedOf } from "../../games/internal.js";
import { hideNames, type Pseudonyms, shownName } from "../intake/pseudonyms.js";
import type { GameRecord } from "../records/game-record.js";
import type { Limits } from "../records/limits.js";
import type { LiveGame } from "../store/live-games.js";
import type { GameResult } from "../store/scheduled-game.js";
import type { PublicConditions, PublicForfeit, PublicGame, PublicMoves, PublicResult } from "./public-types.js";

export function publicConditions({ game, rules, limits }: GameChoice & { limits: Limits }): PublicConditions {
  return { game, rules, seconds: limits.seconds, gameSeconds: limits.gameSeconds };
}

export function publicEngineUsers(users: readonly { name: string }[], pseudonyms: Pseudonyms): string[] {
  return users.map(({ name }) => shownName(name, pseudonyms)).sort();
}

export function publicResult(
  id: string,
  { winner, stores, forfeits }: GameResult,
  pseudonyms: Pseudonyms,
): PublicResult {
  return { id, winner: winner && shownName(winner, pseudonyms), stores, forfeits: forfeits.map(publicForfeit) };
}

function publicForfeit({ player, cause, phase }: PublicForfeit): PublicForfeit {
  return { player, cause, ...(phase && { phase }) };
}

export function publicMoves({ id, events, worker }: LiveGame): PublicMoves {
  return { id, moves: events.map(({ move }) => move), times: events.map(({ seconds }) => seconds), worker };
}

/**
 * A forfeit's message and an entrant's output may quote its program in any form, so both are empty unless the
 * instructor asks for them with `showOutput`.
 */
export function publicGame(record: GameRecord, showOutput: boolean, pseudonyms: Pseudonyms): PublicGame {
  const { id, moves, times, worker, start, lastChances, end } = record;
  const shown = (text: string): string =>
    showOutput ? hideNames(text, [record.first, record.second], pseudonyms) : "";
  const forfeits = record.forfeits.map((forfeit) => ({ ...publicForfeit(forfeit), message: shown(forfeit.message) }));
  const output = record.output.map(shown);
  const startSeed = startSeedOf(record.rules);
  return { id, moves, times, worker, start, startSeed, lastChances, end, forfeits, output, withheld: !showOutput };
}
