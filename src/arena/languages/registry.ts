import type { Sources } from "../entrants/entrant.js";
import type { Language } from "../entrants/file-names.js";
import { prepareExecutable } from "./executable/prepare.js";
import { prepareJava } from "./java/prepare.js";
import { prepareNative } from "./native/prepare.js";
import { prepareNode } from "./node/prepare.js";
import type { Preparation } from "./preparation.js";
import { preparePython } from "./python/prepare.js";
import { prepareScheme } from "./scheme/prepare.js";
import type { Toolbox } from "./toolbox.js";

/** It throws an InputError if this machine lacks the interpreter or compiler, since that is not the entrant's fault. */
type Preparer = (sources: Sources, toolbox: Toolbox) => Preparation | Promise<Preparation>;

const PREPARERS: Record<Language, Preparer> = {
  scheme: prepareScheme,
  typescript: prepareNode,
  javascript: prepareNode,
  python: preparePython,
  java: prepareJava,
  c: prepareNative,
  cpp: prepareNative,
  executable: prepareExecutable,
};

export async function prepareProgram(sources: Sources, toolbox: Toolbox): Promise<Preparation> {
  return PREPARERS[sources.kind](sources, toolbox);
}
