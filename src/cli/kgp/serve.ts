import { isIPv6 } from "node:net";
import type { GameRecord } from "../../arena/internal.js";
import { InputError, quote } from "../../common/errors.js";
import { plural } from "../../common/format.js";
import { openRecordFolder, runServer, saveRecord, SERVER_LIMITS } from "../../kgp/internal.js";
import { parseBoard } from "../../mancala/internal.js";
import { explainFileError } from "../files.js";
import { readWeights } from "../mancala/setup.js";
import { printResult } from "../output.js";
import { announce, type KgpFlags, readKgpRules, untilInterrupted } from "./setup.js";

export interface ServeFlags extends KgpFlags {
  host: string;
  port: number;
  opponent: "engine" | "clients";
  time: number;
  engineTime?: number;
  games?: number;
  out?: string;
  allowOrigin?: string[];
}

type GameSummary = Pick<GameRecord, "id" | "first" | "second" | "winner" | "end" | "board"> & { file: string | null };

const LISTENING_MISTAKES: Partial<Record<string, string>> = {
  EADDRINUSE: "the port is in use; give another --port, or 0 for any",
  EADDRNOTAVAIL: "it is not an address of this machine",
  ENOTFOUND: "no such host",
  EACCES: "permission denied",
};

export async function serve(flags: ServeFlags): Promise<void> {
  const { host, port, opponent, time, threads, seed, out } = flags;
  // Node would take an empty host for every address.
  if (host.trim() === "") throw new InputError("--host is empty; 0.0.0.0 listens on every address");
  const rules = await readKgpRules(flags);
  const weights = await readWeights(flags, rules);
  const cannotWrite = (error: unknown): never => {
    throw explainFileError(error, `write to ${out}`);
  };
  const lastNumber = out === undefined ? 0 : await openRecordFolder(out).catch(cannotWrite);
  const games: GameSummary[] = [];

  const interrupted = await untilInterrupted(async (signal) => {
    await runServer({
      ...{ host, port, opponent, threads, seed, rules, weights, lastNumber, signal },
      seconds: time,
      engineSeconds: flags.engineTime ?? time,
      games: flags.games ?? Infinity,
      origins: flags.allowOrigin ?? [],
      limits: SERVER_LIMITS,
      onListening: ({ address, port }) => {
        const place = `${isIPv6(address) ? `[${address}]` : address}:${port}`;
        announce(flags, `Listening on tcp://${place} and ws://${place}/socket`);
        const size = `${plural(rules.bowls, "bowl")} of ${rules.stones}`;
        announce(
          flags,
          `Clients play ${opponent === "engine" ? "the engine" : "each other"}: ${size}, ${time} s a move.`,
        );
      },
      onJoin: (name) => announce(flags, `${quote(name)} joined.`),
      onLeave: (name, fault) => announce(flags, `${quote(name)} left${fault === undefined ? "." : `: ${fault}`}`),
      onRecord: async (record) => {
        announce(flags, describeGame(record));
        const { id, first, second, winner, end, board } = record;
        const file = out === undefined ? null : await saveRecord(out, record).catch(cannotWrite);
        games.push({ id, first, second, winner, end, board, file });
      },
    }).catch((error: NodeJS.ErrnoException) => {
      const mistake = ["listen", "getaddrinfo"].includes(error.syscall ?? "") && LISTENING_MISTAKES[error.code ?? ""];
      throw mistake ? new InputError(`cannot listen on ${quote(host)}, port ${port}: ${mistake}`) : error;
    });
    return signal.aborted;
  });
  const where = out !== undefined && games.length > 0 ? ` Records are in ${out}.` : "";
  printResult(flags, { games, interrupted }, () => `${plural(games.length, "game")} played.${where}`);
}

function describeGame({ id, first, second, winner, board, forfeits }: GameRecord): string {
  const [store0, store1] = parseBoard(board);
  const how = forfeits.map(({ message }) => ` by forfeit: ${message}`).join("");
  const result = winner === null ? "a draw" : `${quote(winner)} wins${how}`;
  return `${id}: ${quote(first)} ${store0}-${store1} ${quote(second)}, ${result}`;
}
