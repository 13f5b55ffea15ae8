import { InputError } from "../../common/errors.js";
import { type Entrant, sourcesOf } from "../entrants/entrant.js";
import { readShebang } from "../languages/executable/prepare.js";
import { interpretersIn } from "../languages/registry.js";
import { Referee } from "../referee/referee.js";
import type { PlayingSettings } from "../runners/playing-options.js";

/** The scripts whose first line names an interpreter that this machine lacks. Each interpreter is tried once. */
export async function findUnknownInterpreters(
  entrants: Entrant[],
  playing: PlayingSettings,
): Promise<Map<Entrant, InputError>> {
  const isKnown = new Map<string, boolean>();
  const errors = new Map<Entrant, InputError>();
  for (const entrant of entrants) {
    if (entrant.kind !== "executable") continue;
    const { main, files } = sourcesOf(entrant);
    const interpreter = readShebang(files.get(main) as Uint8Array)?.named;
    if (interpreter === undefined) continue;
    const code = "unknown-interpreter";
    if (!isKnown.has(interpreter)) {
      try {
        await (
          await Referee.open({ entrants: [entrant], sandbox: playing.sandbox, ...interpretersIn(playing) })
        ).close();
        isKnown.set(interpreter, true);
      } catch (error) {
        if (!(error instanceof InputError && error.code === code)) throw error;
        isKnown.set(interpreter, false);
      }
    }
    if (isKnown.get(interpreter)) continue;
    errors.set(entrant, new InputError(`${main} needs ${interpreter}, which entrants cannot find here`, { code }));
  }
  return errors;
}
