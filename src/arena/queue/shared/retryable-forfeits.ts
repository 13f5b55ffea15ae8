import type { Forfeit, GameRecord } from "../../records/game-record.js";

/**
 * The forfeits that earn one replay, because a machine can cause them as well as an entrant: a failure to load, as
 * for want of a library, and a death before the entrant's first move. A later death earns none, whatever its signal
 * or exit code, since an entrant that is losing can choose both.
 */
export function retryableForfeits({ forfeits }: Pick<GameRecord, "forfeits">): Forfeit[] {
  return forfeits.filter((forfeit) => {
    const { phase, cause } = forfeit;
    if (phase === "loading") return cause === "error" || cause === "timeout";
    return phase === "first-move" && cause === "error" && processEnded(forfeit);
  });
}

export function processEnded({ exitCode, signal }: Forfeit): boolean {
  return exitCode !== undefined || signal !== undefined;
}
