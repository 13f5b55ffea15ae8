/** The language of board scripts: one command a line. */
import type { BoardCommand } from "./interpreter.js";
import type { Order } from "../player-trees.js";
import { InputError, quote } from "../../common/errors.js";
import { formatCount } from "../../common/format.js";

export const USAGE = "insert ID X Y, remove ID, find ID, move ID X Y, print id, print coordinate, draw";

const MAX_LINE_LENGTH = 10_000;

/** Returns null for a blank line or a comment. */
export function parseCommand(line: string): BoardCommand | null {
  if (line.length > MAX_LINE_LENGTH)
    throw new InputError(`over the limit of ${formatCount(MAX_LINE_LENGTH)} characters`);
  const words = line.replace(/(#|\/\/).*/s, "").match(/[^\s,;()"]+/g);
  if (!words) return null;
  const [verb, ...rest] = words;
  const name = verb.toLowerCase().replace(/^moveto$/, "move");
  if (name === "insert" || name === "move") {
    const [id, x, y] = parseNumbers(name, rest, ["ID", "X", "Y"]);
    return { name, id, x, y };
  }
  if (name === "remove" || name === "find") return { name, id: parseNumbers(name, rest, ["ID"])[0] };
  if (name === "draw") {
    if (rest.length > 0) throw new InputError(`expected nothing after "draw", but found ${quote(rest.join(" "))}`);
    return { name };
  }
  if (name.startsWith("print")) return { name: "print", order: parseOrder(words) };
  throw new InputError(`unknown command ${quote(verb)}; the commands are ${USAGE}`);
}

function parseNumbers(name: string, words: string[], labels: string[]): number[] {
  if (words.length !== labels.length) {
    throw new InputError(`expected "${name} ${labels.join(" ")}", but found ${quote([name, ...words].join(" "))}`);
  }
  return words.map((word, i) => {
    if (!/^[+-]?\d+$/.test(word)) throw new InputError(`${labels[i]} must be a whole number, not ${quote(word)}`);
    return Number(word);
  });
}

/** Takes `print by ID` and the method's own name, `printByID`, too. */
function parseOrder(words: string[]): Order {
  const order = /^print(?:by)?(id|coordinate)s?$/.exec(words.join("").toLowerCase())?.[1];
  if (!order) throw new InputError(`expected "print id" or "print coordinate", but found ${quote(words.join(" "))}`);
  return order as Order;
}

/** Yields each command with its line's number. A line that does not parse throws, naming `source` and that number. */
export function* parseScript(text: string, source: string): Generator<[BoardCommand, number]> {
  let number = 0;
  for (const [, line] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    number++;
    try {
      const command = parseCommand(line);
      if (command) yield [command, number];
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${source}, line ${number}: ${error.message}`) : error;
    }
  }
}
