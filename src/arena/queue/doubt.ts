import type { Forfeit, GameRecord } from "../game.js";

/** The sandbox passes a signal on as an exit code of 128 and its number. */
const KILLED = /^it ended with (signal SIG(HUP|KILL|TERM)|exit code (129|137|143)) /;

/**
 * The forfeits that a machine can cause as well as an entrant: a failure at the very start, as for want of a library,
 * and being killed, as by a shutdown or for lack of memory. Running out of time or moving illegally is never doubted.
 */
export function doubtfulForfeits({ forfeits, moves, openingLength }: GameRecord): Forfeit[] {
  return forfeits.filter(({ cause, message }) => {
    if (cause === "timeout") return message.startsWith("loading ");
    return cause === "error" && (moves.length === openingLength || KILLED.test(message));
  });
}
