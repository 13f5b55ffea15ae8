/** The flags that choose how a text of numbers is read. */
import { type Command, Option } from "commander";
import { DELIMITER_NAMES } from "../common/table/dialect.js";

/** Adds `--decimal` and `--delimiter`, whose values make a `Dialect`. The readers check the delimiter. */
export function withDialect(command: Command): Command {
  return command
    .addOption(new Option("--decimal <mark>", "the decimal mark, if the text leaves it open").choices([".", ","]))
    .option("--delimiter <char>", "what splits the cells: a character, tab, space or newline", (text) =>
      text === "\\t" ? "\t" : (DELIMITER_NAMES[text] ?? text),
    );
}
