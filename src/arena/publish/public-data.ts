/** Picks what is public field by field, so that nothing else in the folder, or added to a record, gets out. */
import type { GameChoice } from "../../games/internal.js";
import type { GameRecord } from "../records/game-record.js";
import type { Limits } from "../records/limits.js";
import type { LiveGame } from "../store/live-games.js";
import type { GameResult } from "../store/scheduled-game.js";
import type { PublicConditions, PublicGame, PublicMoves, PublicResult, PublicSettings } from "./public-types.js";
import type { Settings } from "../tournament/settings.js";

export function publicConditions({ game, rules, limits }: GameChoice & { limits: Limits }): PublicConditions {
  return { game, rules, seconds: limits.seconds, gameSeconds: limits.gameSeconds };
}

export function publicSettings(stored: Settings): PublicSettings {
  const { names, rules, seed, losers, appeals } = stored;
  const schedule = { names, rules, seed, losers };
  const settings = { ...schedule, ...publicConditions(stored) };
  return appeals ? { ...settings, appeals: appeals.map(({ action, name }) => ({ action, name })) } : settings;
}

export function publicResult(id: string, { winner, stores, forfeits }: GameResult): PublicResult {
  return { id, winner, stores, forfeits: forfeits.map(({ player, cause }) => ({ player, cause })) };
}

export function publicMoves({ id, events, worker }: LiveGame): PublicMoves {
  return { id, moves: events.map(({ move }) => move), times: events.map(({ seconds }) => seconds), worker };
}

/**
 * A forfeit's message and an entrant's output may quote its program in any form, so both are empty unless the
 * instructor asks for them with `showOutput`.
 */
export function publicGame(record: GameRecord, showOutput: boolean): PublicGame {
  const { id, moves, times, worker, start, lastChances, end } = record;
  const shown = (text: string): string => (showOutput ? text : "");
  const forfeits = record.forfeits.map(({ player, cause, message }) => ({ player, cause, message: shown(message) }));
  const output = record.output.map(shown);
  return { id, moves, times, worker, start, lastChances, end, forfeits, output, withheld: !showOutput };
}
