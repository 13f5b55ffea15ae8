import { InputError } from "../../common/errors.js";
import { formatCount } from "../../common/format.js";
import type { Player } from "../player.js";
import { type CommandResult, Interpreter } from "./interpreter.js";
import { parseScript } from "./parse.js";

export interface ScriptOptions {
  size: number;
  blocking?: boolean;
  /** What messages call the script, such as its file's name. */
  source?: string;
}

export interface ScriptResult {
  results: (CommandResult & { line: number })[];
  /** The players at the end, by ID. */
  players: Player[];
}

const MAX_COMMANDS = 1_500_000;
/** Each print or draw goes through the whole board, so a short script could otherwise ask for hours of output. */
const MAX_SHOWN = 2_000_000;
/** What a drawing's grid costs, counted in players. */
const GRID_COST = 100;

/** Runs a script on an empty board. A line that does not parse throws; a command that the board refuses is a result. */
export function runScript(text: string, { size, blocking, source = "the script" }: ScriptOptions): ScriptResult {
  const interpreter = new Interpreter(size, blocking);
  const results: ScriptResult["results"] = [];
  let shown = 0;
  for (const [command, line] of parseScript(text, source)) {
    const overLimit = (limit: number, what: string): InputError =>
      new InputError(`${source}, line ${line}: over the limit of ${formatCount(limit)} ${what}`);
    if (results.length === MAX_COMMANDS) throw overLimit(MAX_COMMANDS, "commands");
    if (command.name === "print") shown += interpreter.board.count;
    if (command.name === "draw") shown += interpreter.board.count + GRID_COST;
    if (shown > MAX_SHOWN) throw overLimit(MAX_SHOWN, "players printed or drawn; print less often");

    const result = interpreter.execute(command);
    results.push({ line, ...result, message: result.ok ? result.message : `line ${line}: ${result.message}` });
  }
  return { results, players: [...interpreter.board.byID()] };
}
