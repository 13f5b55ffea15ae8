import type { Command } from "commander";
import { MAX_SIZE } from "../../board/defaults.js";
import { addCommand, type CommonOptions, integer } from "../options.js";
import type { BoardCommandOptions } from "./run.js";

export function addBoardCommands(program: Command): void {
  const board = program.command("board").description("a board of players that move like queens");

  addCommand(board, "demo", "use every method on a 10 × 10 board, and draw it", "abax board demo").action(
    async (options: CommonOptions) => (await import("./demo.js")).printDemo(options),
  );

  addCommand(
    board,
    "run [script]",
    "run a script of insert, remove, find, move, print and draw commands, or prompt for them on a terminal",
    "abax board run examples/board-script.txt --size 10",
    'echo "insert 1 3 2" | abax board run --size 8 --json',
  )
    .requiredOption("--size <m>", "the length of the board's side", integer(1, MAX_SIZE))
    .option("--blocking", "let players in between stop a move")
    .action(async (script: string | undefined, options: BoardCommandOptions) =>
      (await import("./run.js")).run(script, options),
    );
}
