import { type Command, Option } from "commander";
import { MAX_DEPTH, MAX_SEARCH_THREADS } from "../../mancala/defaults.js";
import { withEntrant } from "../arena/options.js";
import { addCommand, integer, seconds } from "../options.js";
import { addExportCommand } from "./export-command.js";
import type { MoveOptions } from "./move.js";
import { type PositionOptions, withPosition, withWeights } from "./options.js";
import type { PlayOptions } from "./play.js";
import { addSolveCommand } from "./solve-command.js";
import { addTrainCommand } from "./train-command.js";

export function addMancalaCommands(program: Command): void {
  const mancala = program.command("mancala").description("play and analyse Mancala2003 and Kalah");

  withPosition(
    addCommand(mancala, "apply <move...>", "play moves and show the board", "abax mancala apply hl cr"),
  ).action(async (moves: string[], options: PositionOptions) => (await import("./apply.js")).apply(moves, options));

  withPosition(addCommand(mancala, "perft", "count the sequences of DEPTH sowings", "abax mancala perft 6"))
    .argument("<depth>", "sowings in each sequence", integer(0, MAX_DEPTH))
    .action(async (depth: number, options: PositionOptions) => (await import("./perft.js")).count(depth, options));

  const move = withWeights(
    withPosition(addCommand(mancala, "move", "score every move of a position", "abax mancala move --time 0.5")),
  )
    .option("--time <seconds>", "CPU time to think (default: 1, unless --depth is given)", seconds(0.001, 3600))
    .option("--depth <n>", "sowings to look ahead", integer(1, MAX_DEPTH))
    .option("--best-only", "score only the best move, which goes deeper")
    .option("--threads <n>", "search together; --time is then each thread's", integer(1, MAX_SEARCH_THREADS), 1)
    .optionsGroup("To ask your own program:")
    .addOption(
      new Option("--entrant <file>", "its move, output and time; --time is then its limit (default: 60)").conflicts([
        "depth",
        "bestOnly",
        "threads",
        "weights",
      ]),
    );
  withEntrant(move).action(async (options: MoveOptions) =>
    options.entrant === undefined
      ? (await import("./move.js")).move(options)
      : (await import("./entrant.js")).askForMove(options.entrant, options),
  );

  addSolveCommand(mancala);

  const play = withWeights(
    withPosition(addCommand(mancala, "play", "play against the engine", "abax mancala play --seat second --time 0.2")),
  )
    .addOption(new Option("--seat <seat>", "first is player 0").choices(["first", "second"]).default("first"))
    .option("--time <seconds>", "the engine's CPU time a move (default: 1)", seconds(0.001, 3600))
    .optionsGroup("To play your own program:")
    .option("--opponent <file>", "an entrant or a built-in; --time is then its limit (default: 60)");
  withEntrant(play).action(async (options: PlayOptions) => (await import("./play.js")).play(options));

  addTrainCommand(mancala);
  addExportCommand(mancala);
}
