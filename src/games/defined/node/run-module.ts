/** Runs a module that the referee has already loaded once more, so that the copy shares nothing with the first. */
import { Console } from "node:console";
import { Writable } from "node:stream";
import { runInThisContext } from "node:vm";
import type { GameDefinition } from "../../definition.js";
import { definitionFrom, type ModuleFunction } from "../module-definition.js";

/** `code` is a `GameModule`'s. What the copy prints is dropped, since it would repeat at each position of a search. */
export function runModuleSilently(code: string): GameDefinition {
  const silent = new Console(new Writable({ write: (_chunk, _encoding, done) => done() }));
  return definitionFrom(runInThisContext(code) as ModuleFunction, silent);
}
