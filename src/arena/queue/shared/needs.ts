/** What a game needs of a machine, as words such as `chez` and `interpreter python3`, and the check for them. */
import { InputError } from "../../../common/errors.js";
import { PACKAGE } from "../../../common/node/package.js";
import { DEFAULT_GAME, parseModuleKey } from "../../../games/internal.js";
import { isAllowedGame, type StarterLanguage } from "../../../games/node/internal.js";
import { type Entrant, programEntrant, sourcesOf } from "../../entrants/entrant.js";
import type { Language } from "../../entrants/file-names.js";
import { starter } from "../../entrants/starter.js";
import { DEFAULT_LIMITS } from "../../records/limits.js";
import { processorOf, readShebang } from "../../languages/executable/prepare.js";
import { Referee, type RefereeOptions } from "../../referee/referee.js";
import type { LaneNotice } from "./notices.js";

/** The need of each language that has one. A worker proves it by loading that language's starter. */
const NEED_BY_LANGUAGE: Partial<Record<Language, string>> = {
  scheme: "chez",
  python: "python",
  java: "jdk",
  c: "cc",
  cpp: "c++",
};

export function needsOf(entrants: readonly Entrant[], sandboxed: boolean, game: string): string[] {
  const needs = entrants.flatMap((entrant) => {
    if (entrant.kind === "built-in") return [];
    if (entrant.kind !== "executable") return NEED_BY_LANGUAGE[entrant.kind] ?? [];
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

function startersFor(needs: readonly string[]): Entrant[] {
  const languages = Object.entries(NEED_BY_LANGUAGE).filter(([, need]) => needs.includes(need));
  return languages.map(([language]) => {
    const { fileName, source } = starter("probe", language as StarterLanguage);
    return programEntrant(fileName, Buffer.from(source));
  });
}

/** A referee for a lane's games. Throws, with the reason, if this machine cannot play them. */
export async function openRefereeFor(
  lane: LaneNotice,
  own: Pick<RefereeOptions, "sandbox" | "scheme" | "python">,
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
  const referee = await Referee.open({ entrants, hide, sandbox, scheme: own.scheme, python: own.python });
  try {
    // An interpreter that runs outside the sandbox may not find its own files inside.
    for (const probe of startersFor(needs)) await load(referee, probe);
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

async function load(referee: Referee, entrant: Entrant): Promise<void> {
  const seat = referee.seat(entrant, {
    game: DEFAULT_GAME.id,
    rules: DEFAULT_GAME.parseRules({}),
    limits: DEFAULT_LIMITS,
    seed: 1,
  });
  await seat.load().finally(() => seat.close());
}
