/** The programs that `abax new` writes. Each fits every defined game. */
import type { StarterLanguage } from "../../../node/support.js";
import { JAVA_STARTER } from "./java.js";
import { NATIVE_STARTER } from "./native.js";
import { PYTHON_STARTER } from "./python.js";
import { schemeStarter } from "./scheme.js";
import { TYPESCRIPT_STARTER } from "./typescript.js";

const STARTERS: Record<Exclude<StarterLanguage, "scheme">, string> = {
  typescript: TYPESCRIPT_STARTER,
  python: PYTHON_STARTER,
  java: JAVA_STARTER,
  c: NATIVE_STARTER,
  cpp: NATIVE_STARTER,
};

export function starter(name: string, language: StarterLanguage): string {
  return language === "scheme" ? schemeStarter(name) : STARTERS[language];
}
