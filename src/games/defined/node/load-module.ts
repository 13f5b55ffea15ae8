/** Loads a game from its module's source, and makes it known to `findGame`. */
import { Console } from "node:console";
import { createHash } from "node:crypto";
import { SourceMap, type SourceMapPayload } from "node:module";
import { runInThisContext } from "node:vm";
import type { TransformFailure, TransformResult } from "esbuild";
import { InputError } from "../../../common/errors.js";
import { escapeControlCharacters } from "../../../common/control-characters.js";
import type { Settings } from "../../definition.js";
import { BUILT_IN_GAMES, moduleKey, registerGame } from "../../registry.js";
import { type DefinedGame, defineGame } from "../defined-game.js";
import { CHANGED_IN_PLACE, GameFault } from "../fault.js";
import { definitionFrom, MODULE_PARAMETERS, type ModuleFunction } from "../module-definition.js";
import type { Position } from "../position.js";
import { TIME_LIMIT_SECONDS, withTimeLimit } from "./time-limit.js";

/** The module's name in stack traces. */
const SCRIPT_NAME = "abax-game-module";

/** Returns the game's key. Throws an InputError that begins with `name`, if the source is no game. */
export async function loadGameModule(source: Uint8Array, name: string): Promise<string> {
  try {
    const game = await gameOf(source);
    const key = moduleKey(game.id, game.module.hash);
    registerGame(key, game);
    return key;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${name}: ${error.message}`, { code: "not-a-game" });
  }
}

async function gameOf(source: Uint8Array): Promise<Required<Pick<DefinedGame, "module">> & DefinedGame> {
  const { code, map } = await compile(source);
  const lines = new SourceMap(JSON.parse(map) as SourceMapPayload);
  const run = runInThisContext(code, { filename: SCRIPT_NAME }) as ModuleFunction;
  // What the module prints must stay out of a command's JSON.
  const log = new Console(process.stderr);
  const definition = withTimeLimit(
    () => definitionFrom(run, log, (error) => describeError(error, lines)),
    () => new InputError(`it did not load within ${TIME_LIMIT_SECONDS} s`),
  );
  const { id } = definition;
  if (BUILT_IN_GAMES.some((game) => game.id === id))
    throw new InputError(`${id} is a built-in game; choose another id`);
  const game = defineGame(definition);
  return {
    ...game,
    play: (rules, position, move) => playGuarded(game, rules, position, move),
    module: { source, hash: createHash("sha256").update(source).digest("hex"), code },
    withTimeLimit: (from, work) =>
      withTimeLimit(
        work,
        () => new GameFault(id, `its code did not return within ${TIME_LIMIT_SECONDS} s`, from?.moves ?? []),
      ),
  };
}

/** Random games may miss a rare move that changes its state in place, and the referee plays each move twice. */
function playGuarded(game: DefinedGame, rules: Settings, position: Position, move: string): Position {
  const board = position.formatBoard();
  const next = game.play(rules, position, move);
  if (position.formatBoard() !== board) throw new GameFault(game.id, CHANGED_IN_PLACE, position.moves);
  return next;
}

/** TypeScript's syntax includes JavaScript's, so the file's name is not needed. */
async function compile(source: Uint8Array): Promise<TransformResult> {
  const { transform } = await import("esbuild");
  try {
    return await transform(source, {
      loader: "ts",
      format: "cjs",
      target: "es2022",
      sourcemap: true,
      banner: `(function (${MODULE_PARAMETERS}) { "use strict";`,
      footer: "})",
    });
  } catch (error) {
    const [mistake] = (error as Partial<TransformFailure>).errors ?? [];
    if (!mistake?.location) throw error;
    throw new InputError(`line ${mistake.location.line}: ${escapeControlCharacters(mistake.text)}`);
  }
}

function describeError(error: unknown, lines: SourceMap): string {
  const text = escapeControlCharacters(String(error));
  const frame = new RegExp(String.raw`${SCRIPT_NAME}:(\d+):(\d+)`).exec((error as Error | null)?.stack ?? "");
  const place = frame ? lines.findEntry(Number(frame[1]) - 1, Number(frame[2]) - 1) : {};
  return "originalLine" in place ? `${text} (line ${Number(place.originalLine) + 1})` : text;
}
