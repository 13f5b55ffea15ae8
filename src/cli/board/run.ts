import { InputError } from "../../common/errors.js";
import { formatCount, plural } from "../../common/format.js";
import { displayName, readText } from "../files.js";
import type { CommonOptions } from "../options.js";
import { printResult } from "../output.js";
import { Interpreter, type Result } from "../../board/interpreter.js";
import { prompt } from "./prompt.js";
import { parseScript } from "./script.js";

export interface RunOptions extends CommonOptions {
  size: number;
  blocking?: boolean;
}

const MAX_CHARACTERS = 100_000_000;
const MAX_COMMANDS = 1_500_000;
/** Each print or draw goes through the whole board, so a short script could otherwise ask for hours of output. */
const MAX_SHOWN = 2_000_000;
/** What a drawing's grid costs, counted in players. */
const GRID_COST = 100;

export async function run(script: string | undefined, options: RunOptions): Promise<void> {
  const interpreter = new Interpreter(options.size, options.blocking);
  const { board } = interpreter;
  const interactive = script === undefined && process.stdin.isTTY;
  const results = interactive
    ? await prompt(interpreter, options.json ? process.stderr : process.stdout)
    : await runScript(interpreter, script ?? "-");

  const refused = results.filter(({ ok }) => !ok).length;
  const summary = `${plural(results.length, "command")}, ${formatCount(refused)} refused; ${plural(board.count, "player")} on the board.`;
  printResult(options, { results, players: [...board.byID()] }, () =>
    [...(interactive ? [] : results).map(({ message }) => message), summary].join("\n"),
  );
}

/** Nothing is printed until the whole script has run, so a bad line gives one message and no half result. */
async function runScript(interpreter: Interpreter, file: string): Promise<Result[]> {
  const source = displayName(file);
  const results: (Result & { line: number })[] = [];
  let shown = 0;
  for (const [command, line] of parseScript(await readText(file, MAX_CHARACTERS), source)) {
    const overLimit = (limit: number, what: string): InputError =>
      new InputError(`${source}, line ${line}: over the limit of ${formatCount(limit)} ${what}`);
    if (results.length === MAX_COMMANDS) throw overLimit(MAX_COMMANDS, "commands");
    if (command.name === "print") shown += interpreter.board.count;
    if (command.name === "draw") shown += interpreter.board.count + GRID_COST;
    if (shown > MAX_SHOWN) throw overLimit(MAX_SHOWN, "players printed or drawn; print less often");

    const result = interpreter.execute(command);
    results.push({ line, ...result, message: result.ok ? result.message : `line ${line}: ${result.message}` });
  }
  return results;
}
