/** What a game needs of a machine, as words such as `chez` and `interpreter python3`, and the check for them. */
import { InputError } from "../../../common/errors.js";
import { PACKAGE } from "../../../common/node/package.js";
import { DEFAULT_GAME } from "../../../games/internal.js";
import { type Entrant, programEntrant } from "../../entrants/entrant.js";
import { starter } from "../../entrants/starter.js";
import { DEFAULT_LIMITS } from "../../records/limits.js";
import { processorOf, readShebang } from "../../languages/executable/prepare.js";
import { Referee, type RefereeOptions } from "../../referee/referee.js";
import type { LaneNotice } from "./notices.js";

const PROBE = starter("probe", "scheme");
const SCHEME_PROBE = programEntrant(PROBE.fileName, Buffer.from(PROBE.source));

export function needsOf(entrants: readonly Entrant[], sandboxed: boolean): string[] {
  const needs = entrants.flatMap((entrant) => {
    if (entrant.kind === "scheme") return ["chez"];
    if (entrant.kind !== "executable") return [];
    const processor = processorOf(entrant.program);
    if (processor) return [`processor ${processor}`];
    const shebang = readShebang(entrant.program);
    return shebang ? [`interpreter ${shebang.named}`] : [];
  });
  return [...new Set(sandboxed ? [...needs, "sandbox"] : needs)].sort();
}

/** A referee for a lane's games. Throws, with the reason, if this machine cannot play them. */
export async function openRefereeFor(
  lane: LaneNotice,
  own: Pick<RefereeOptions, "sandbox" | "scheme">,
): Promise<Referee> {
  const { version, needs, hide } = lane;
  if (version !== PACKAGE.version)
    throw new InputError(`the run has Abax ${version}, and this worker ${PACKAGE.version}`);
  const entrants = needs.flatMap((need) => {
    const [kind, name] = need.split(" ");
    if (kind === "processor" && name !== process.arch) {
      throw new InputError(`a program is compiled for ${name}, and this machine is ${process.arch}`);
    }
    if (kind === "interpreter") return [programEntrant(`NAME-${DEFAULT_GAME.id}`, Buffer.from(`#!${name}\n`))];
    return kind === "chez" ? [SCHEME_PROBE] : [];
  });
  const sandbox = needs.includes("sandbox") ? "require" : own.sandbox;
  const referee = await Referee.open({ entrants, hide, sandbox, scheme: own.scheme });
  try {
    // A Chez that runs outside the sandbox may not find its boot files inside.
    if (needs.includes("chez")) await load(referee, SCHEME_PROBE);
  } catch (error) {
    await referee.close();
    throw error;
  }
  return referee;
}

async function load(referee: Referee, entrant: Entrant): Promise<void> {
  const seat = referee.seat(entrant, { rules: DEFAULT_GAME.parseRules({}), limits: DEFAULT_LIMITS, seed: 1 });
  await seat.load().finally(() => seat.close());
}
