import { type Command, InvalidArgumentError, Option } from "commander";
import {
  DEFAULT_EXPORT_MEGABYTES,
  DEFAULT_EXPORT_SECONDS,
  MAX_DEPTH,
  MAX_SEARCH_THREADS,
  MAX_SOLVER_THREADS,
  MAX_TRAINING_EFFORT,
  MIN_TRAINING_EFFORT,
} from "../../mancala/defaults.js";
import { withEntrant } from "../arena/options.js";
import { addCommand, integer, seconds } from "../options.js";
import type { MoveOptions } from "./move.js";
import { type PositionOptions, withPosition, withRules, withWeights } from "./options.js";
import type { PlayOptions } from "./play.js";
import type { SolveCommandOptions } from "./solve.js";
import type { TrainOptions } from "./train.js";
import { RANGES } from "../../arena/defaults.js";
import type { ExportOptions } from "./export.js";

export function addMancalaCommands(program: Command): void {
  const mancala = program.command("mancala").description("play and analyse Mancala2003, Kalah and Avalanche");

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

function addSolveCommand(mancala: Command): void {
  withPosition(
    addCommand(
      mancala,
      "solve",
      "find the exact margin and a best move",
      "abax mancala solve --rules kalah --stones 3",
    ),
  )
    .option("--threads <n>", "threads that share the work", integer(1, MAX_SOLVER_THREADS), 1)
    .option(
      "--cache <dir>",
      "where endgame tables and a long job's progress are kept (default: abax in your cache folder)",
    )
    .option("--time <seconds>", "when to give up (default: 3600, or 10 for a huge game)", seconds(0.001, 1e7))
    .action(async (options: SolveCommandOptions) => (await import("./solve.js")).solvePosition(options));
}

function addTrainCommand(mancala: Command): void {
  const example = "abax mancala train --bowls 6 --stones 6 --out six.json";
  withRules(addCommand(mancala, "train", "teach the engine other rules, in a few minutes", example))
    .requiredOption("--out <file>", "the weights file to write")
    .option("--effort <factor>", "how much to play and learn; the time is in proportion", effort, 1)
    .action(async (options: TrainOptions) => (await import("./train.js")).train(options));
}

function effort(text: string): number {
  const value = Number(text);
  if (value >= MIN_TRAINING_EFFORT && value <= MAX_TRAINING_EFFORT) return value;
  throw new InvalidArgumentError(`Give a number from ${MIN_TRAINING_EFFORT} to ${MAX_TRAINING_EFFORT}.`);
}

function addExportCommand(mancala: Command): void {
  const example = "abax mancala export --username pat --time 1 --out entries";
  withWeights(withRules(addCommand(mancala, "export", "write the engine as a Scheme entrant", example)))
    .requiredOption("--username <name>", "the entrant's name: the file is NAME-mancala.ss")
    .option(
      "--time <seconds>",
      "the CPU time that the referee allows getmove",
      seconds(0.001, 3600),
      DEFAULT_EXPORT_SECONDS,
    )
    .option(
      "--memory <MB>",
      "the memory that the referee allows",
      integer(...RANGES.memoryMegabytes),
      DEFAULT_EXPORT_MEGABYTES,
    )
    .option("--out <dir>", "the folder to write to", ".")
    .action(async (options: ExportOptions) => (await import("./export.js")).exportEntrant(options));
}
