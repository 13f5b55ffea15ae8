/** Picks what is public field by field, so that nothing else in the folder, or added to a record, gets out. */
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Forfeit, GameRecord } from "../game.js";
import { parseRecord } from "../record.js";
import { censor } from "./censor.js";
import { recordPath } from "./ledger.js";
import type { LiveGame } from "./live.js";
import type { GameResult } from "./plan.js";
import type { PublicGame, PublicMoves, PublicResult, PublicSettings } from "./public.js";
import type { Settings } from "./settings.js";
import { ifPresent, readJson } from "./storage.js";

const MAX_POSTED_MESSAGE = 300;

export function publicSettings({ names, rules, seed, losers, limits }: Settings): PublicSettings {
  return { names, rules, seed, losers, seconds: limits.seconds };
}

export function publicResult(id: string, { winner, stores, forfeits }: GameResult): PublicResult {
  return { id, winner, stores, forfeits: forfeits.map(({ player, cause }) => ({ player, cause })) };
}

export function publicMoves({ id, events, worker }: LiveGame): PublicMoves {
  return { id, moves: events.map(({ move }) => move), times: events.map(({ seconds }) => seconds), worker };
}

/** `id` must be from the plan. */
export async function readRecord(folder: string, id: string): Promise<GameRecord> {
  return parseRecord(await readJson(recordPath(folder, id)));
}

/** For the whole world: no output, and no message that an interpreter wrote, since it may quote the program. */
export async function postedGame(folder: string, record: GameRecord): Promise<PublicGame> {
  return publicGame(record, async ({ player, cause, message }) => {
    if (cause === "error" || cause === "naming") return "";
    return (await censored(folder, record.hashes[player], message)).slice(0, MAX_POSTED_MESSAGE);
  });
}

/** For this machine's screen: with the output and every message, less their folders and what they quote. */
export async function servedGame(folder: string, record: GameRecord): Promise<PublicGame> {
  const { hashes, output } = record;
  return {
    ...(await publicGame(record, ({ player, message }) => censored(folder, hashes[player], message))),
    output: await Promise.all(output.map((text, player) => censored(folder, hashes[player], text))),
  };
}

async function publicGame(
  { id, moves, times, worker, lastChances, end, forfeits }: GameRecord,
  tell: (forfeit: Forfeit) => Promise<string>,
): Promise<PublicGame> {
  const told = forfeits.map(async (each) => ({ player: each.player, cause: each.cause, message: await tell(each) }));
  return { id, moves, times, worker, lastChances, end, forfeits: await Promise.all(told) };
}

async function censored(folder: string, hash: string, text: string): Promise<string> {
  const stored = text !== "" && /^[\da-f]{64}$/.test(hash);
  const source = stored ? await ifPresent(readFile(join(folder, "programs", hash), "utf8")) : "";
  return censor(text, source ?? "");
}
