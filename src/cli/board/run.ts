import { type Player, runScript } from "../../board/index.js";
import { type CommandResult, Interpreter } from "../../board/internal.js";
import { formatCount, plural } from "../../common/format.js";
import { displayName, readText } from "../files.js";
import type { CommonOptions } from "../options.js";
import { printResult } from "../output.js";
import { prompt } from "./prompt.js";

export interface BoardCommandOptions extends CommonOptions {
  size: number;
  blocking?: boolean;
}

const MAX_CHARACTERS = 100_000_000;

function summarise(results: CommandResult[], players: Player[]): string {
  const refused = results.filter(({ ok }) => !ok).length;
  return `${plural(results.length, "command")}, ${formatCount(refused)} refused; ${plural(players.length, "player")} on the board.`;
}

async function runInteractively(options: BoardCommandOptions): Promise<void> {
  const interpreter = new Interpreter(options.size, options.blocking);
  const results = await prompt(interpreter, options.json ? process.stderr : process.stdout);
  const players = [...interpreter.board.byID()];
  printResult(options, { results, players }, () => summarise(results, players));
}

export async function run(script: string | undefined, options: BoardCommandOptions): Promise<void> {
  if (script === undefined && process.stdin.isTTY) return runInteractively(options);
  const file = script ?? "-";
  // Nothing is printed until the whole script has run, so a bad line gives one message and no partial result.
  const { results, players } = runScript(await readText(file, MAX_CHARACTERS), {
    ...options,
    source: displayName(file),
  });
  printResult(options, { results, players }, () =>
    [...results.map(({ message }) => message), summarise(results, players)].join("\n"),
  );
}
