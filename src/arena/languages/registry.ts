import { EXECUTABLE } from "./executable/prepare.js";
import { JAVA } from "./java/prepare.js";
import type { InterpreterOptions } from "./language.js";
import { C, CPP } from "./native/prepare.js";
import { JAVASCRIPT, TYPESCRIPT } from "./node/prepare.js";
import { PYTHON } from "./python/prepare.js";
import { SCHEME } from "./scheme/prepare.js";

/** Messages list the endings in this order. */
export const LANGUAGES = {
  scheme: SCHEME,
  typescript: TYPESCRIPT,
  javascript: JAVASCRIPT,
  python: PYTHON,
  java: JAVA,
  c: C,
  cpp: CPP,
  executable: EXECUTABLE,
};
export type LanguageName = keyof typeof LANGUAGES;
export const LANGUAGE_NAMES = Object.keys(LANGUAGES) as LanguageName[];

/** Those of the options that choose an interpreter, to be handed on as one value. */
export function interpretersIn(options: InterpreterOptions): InterpreterOptions {
  const names = Object.values(LANGUAGES).flatMap(({ option }) => option ?? []);
  return Object.fromEntries(names.map((name) => [name, options[name]]));
}
