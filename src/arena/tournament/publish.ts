/** Picks what is public field by field, so that nothing else in the folder, or added to a record, gets out. */
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { GameRecord } from "../game.js";
import { parseRecord } from "../record.js";
import { recordPath } from "./ledger.js";
import type { LiveGame } from "./live.js";
import type { GameResult } from "./plan.js";
import type { PublicGame, PublicMoves, PublicResult, PublicSettings } from "./public.js";
import type { Settings } from "./settings.js";
import { ifPresent, readJson } from "./storage.js";

const MAX_POSTED_MESSAGE = 300;
/** A shorter line, such as `done` or `});`, gives nothing away, and may well be printed by chance. */
const SHORTEST_SECRET = 10;
/** The folders of an absolute path or a file URL. */
const FOLDERS = /(?<![^\s"'`(=[])(?:file:\/\/)?(?:[A-Za-z]:)?[\\/](?:[^\s\\/"'`]+[\\/])+/g;
/** What compilers put before a line that they quote, as in `> 12 | `. */
const GUTTER = /^>?\s*\d+\s*[|│:]\s*/;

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
export function postedGame({ id, moves, times, worker, lastChances, end, forfeits }: GameRecord): PublicGame {
  const told = forfeits.map(({ player, cause, message }) => {
    const withheld = cause === "error" || cause === "naming";
    return { player, cause, message: withheld ? "" : message.replace(FOLDERS, "").slice(0, MAX_POSTED_MESSAGE) };
  });
  return { id, moves, times, worker, lastChances, end, forfeits: told };
}

/** For this machine's screen: with the output and every message, less their folders and lines of the program. */
export async function servedGame(folder: string, record: GameRecord): Promise<PublicGame> {
  const censors = await Promise.all(record.hashes.map((hash) => censorOf(folder, hash)));
  return {
    ...postedGame(record),
    forfeits: record.forfeits.map(({ player, cause, message }) => ({
      player,
      cause,
      message: censors[player](message),
    })),
    output: record.output.map((text, player) => censors[player](text)),
  };
}

async function censorOf(folder: string, hash: string): Promise<(text: string) => string> {
  const source = /^[\da-f]{64}$/.test(hash) ? await ifPresent(readFile(join(folder, "programs", hash), "utf8")) : "";
  const secrets = new Set((source ?? "").split(/[\r\n]/).map((line) => line.trim()));
  const isSecret = (line: string): boolean => line.length >= SHORTEST_SECRET && secrets.has(line);
  const censor = (line: string): string =>
    isSecret(line.trim()) || isSecret(line.trim().replace(GUTTER, ""))
      ? "[a line of the program]"
      : line.replace(FOLDERS, "");
  return (text) => text.split("\n").map(censor).join("\n");
}
