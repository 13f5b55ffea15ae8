/** What a game needs of a machine, as words such as `chez` and `interpreter python3`, and the check for them. */
import { InputError } from "../../../common/errors.js";
import { PACKAGE } from "../../../common/node/package.js";
import { DEFAULT_GAME, parseModuleKey } from "../../../games/internal.js";
import { isAllowedGame, type StarterLanguage } from "../../../games/node/internal.js";
import { type Entrant, programEntrant, sourcesOf } from "../../entrants/entrant.js";
import { starter } from "../../entrants/starter.js";
import { DEFAULT_LIMITS } from "../../records/limits.js";
import { processorOf, readShebang } from "../../languages/executable/prepare.js";
import { interpretersIn, LANGUAGE_NAMES, LANGUAGES } from "../../languages/registry.js";
import type { InterpreterOptions } from "../../languages/language.js";
import { Referee, type RefereeOptions } from "../../referee/referee.js";
import type { LaneNotice } from "./notices.js";

export function needsOf(entrants: readonly Entrant[], sandboxed: boolean, game: string): string[] {
  const needs = entrants.flatMap((entrant) => {
    if (entrant.kind === "built-in") return [];
    if (entrant.kind !== "executable") return LANGUAGES[entrant.kind].need ?? [];
    const { main, files } = sourcesOf(entrant);
    const program = files.get(main) as Uint8Array;
    const processor = processorOf(program);
    if (processor) return [`processor ${processor}`];
    const shebang = readShebang(program);
    return shebang ? [`interpreter ${shebang.named}`] : [];
  });
  if (parseModuleKey(game)) needs.push(`module ${game}`);
  return [...new Set(sandboxed ? [...needs, "sandbox"] : needs)].sort();
}

/** A referee for a lane's games. Throws, with the reason, if this machine cannot play them. */
export async function openRefereeFor(
  lane: LaneNotice,
  own: Pick<RefereeOptions, "sandbox" | keyof InterpreterOptions>,
): Promise<Referee> {
  const { version, needs, hide } = lane;
  if (version !== PACKAGE.version)
    throw new InputError(`the run has Abax ${version}, and this worker ${PACKAGE.version}`);
  const entrants = needs.flatMap((need) => {
    const [kind, name] = need.split(" ");
    if (kind === "processor" && name !== process.arch) {
      throw new InputError(`a program is compiled for ${name}, and this machine is ${process.arch}`);
    }
    if (kind === "module") refuseUnlessAllowed(name);
    if (kind === "interpreter") return [programEntrant(`NAME-${DEFAULT_GAME.id}`, Buffer.from(`#!${name}\n`))];
    return [];
  });
  const sandbox = needs.includes("sandbox") ? "require" : own.sandbox;
  const referee = await Referee.open({ entrants, hide, sandbox, ...interpretersIn(own) });
  try {
    // An interpreter that runs outside the sandbox may not find its own files inside.
    for (const language of LANGUAGE_NAMES) {
      if (needs.some((need) => need === LANGUAGES[language].need))
        await loadStarter(referee, language as StarterLanguage);
    }
  } catch (error) {
    await referee.close();
    throw error;
  }
  return referee;
}

export function refuseUnlessAllowed(game: string): void {
  if (isAllowedGame(game)) return;
  throw new InputError(`the run's game is the module ${game}; start this worker once with a copy of it as --game`);
}

async function loadStarter(referee: Referee, language: StarterLanguage): Promise<void> {
  const { fileName, source } = starter("probe", language);
  const seat = referee.seat(programEntrant(fileName, Buffer.from(source)), {
    game: DEFAULT_GAME.id,
    rules: DEFAULT_GAME.parseRules({}),
    limits: DEFAULT_LIMITS,
    seed: 1,
  });
  await seat.load().finally(() => seat.close());
}
