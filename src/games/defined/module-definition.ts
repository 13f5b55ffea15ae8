/** Runs a compiled game module: in the referee, in an entrant's process or in a page. */
import { InputError, quote } from "../../common/errors.js";
import type { GameDefinition } from "../definition.js";
import { checkedDefinition } from "./checked-definition.js";

/** What `GameModule.code` evaluates to. */
export type ModuleFunction = (
  module: { exports: Record<string, unknown> },
  exports: object,
  require: (name: string) => never,
  console: object,
) => void;

export const MODULE_PARAMETERS = "module, exports, require, console";

/** `log` is the console that the module sees. Throws an InputError if the module fails or exports no game. */
export function definitionFrom(
  run: ModuleFunction,
  log: object,
  describeError: (error: unknown) => string = String,
): GameDefinition {
  const module = { exports: {} as Record<string, unknown> };
  const refuseImport = (name: string): never => {
    throw new InputError(`it imports ${quote(name)}, but a game is one file that imports only types`);
  };
  try {
    run(module, module.exports, refuseImport, log);
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`loading it threw ${describeError(error)}`);
  }
  return checkedDefinition(module.exports?.default ?? module.exports, describeError);
}
