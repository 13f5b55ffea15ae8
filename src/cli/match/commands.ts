import { type Command, InvalidArgumentError, Option } from "commander";
import { OPENING_KINDS, RANGES } from "../../arena/defaults.js";
import type { Hypotheses } from "../../arena/internal.js";
import { ANALYSIS_NODES, MAX_ANALYSIS_NODES } from "../../mancala/defaults.js";
import { withRunner, withReferee } from "../arena/options.js";
import { addCommand, integer, listOf } from "../options.js";
import { withoutPasswords } from "../output.js";
import type { MatchFlags } from "./match.js";
import type { ReplayFlags } from "./replay.js";

export function addMatchCommands(program: Command): void {
  const match = addCommand(
    program,
    "match",
    "play two players against each other",
    "abax match engine:depth=6 greedy",
    "abax match minimax greedy --game othello",
    "abax match new/pat-mancala.ss old/pat-mancala.ss --time 0.05 --sprt 0,20",
  )
    .argument("<a>", "an entrant's file, or a built-in: engine, minimax, greedy, random")
    .argument("[b...]", "its opponent; with --rubric, any baselines that the rubric knows only by name")
    .option("--games <n>", "games to play (default: 20, or at most 20000 with --sprt)", integer(...RANGES.games))
    .addOption(
      new Option("--sprt [elo0,elo1]", "play until it is clear whether A is ELO0 or ELO1 stronger than B")
        .preset("0,10")
        .argParser(parseHypotheses),
    )
    .addOption(
      new Option("--openings <kind>", "level: the most even of several random ones; none: the usual start")
        .choices(OPENING_KINDS)
        .default("level"),
    )
    .addOption(
      new Option("--board <list>", "start every game from this board (--games is then 2)").conflicts([
        "openings",
        "sprt",
      ]),
    )
    .option("--player <0|1>", "who moves on that board (default: 0)", integer(0, 1))
    .option(
      "--quiet-moves <n>",
      "moves since a stone entered a store (default: 0)",
      integer(0, Number.MAX_SAFE_INTEGER),
    )
    .option("--out <dir>", "keep each game's record here")
    .option("--gradescope <file>", "write A's score as Gradescope's results.json; A may be the submission's folder")
    .option("--max-score <points>", "the score there for winning every game (default: 100)", parseMaxScore)
    .addOption(
      new Option("--rubric <file>", "play A against each baseline of this rubric, and count its points").conflicts([
        "sprt",
        "maxScore",
      ]),
    )
    // The parser takes a value such as -10,0 for an option.
    .configureOutput({
      outputError: (message, write) =>
        write(
          withoutPasswords(message).replace(
            /unknown option '(-[\d.]+,.*)'/,
            "a negative first Elo needs an equals sign: --sprt=$1",
          ),
        ),
    });
  withRunner(withReferee(match)).action(async (a: string, b: string[], flags: MatchFlags) =>
    (await import("./match.js")).match(a, b, flags),
  );

  addCommand(program, "replay", "show a game and check it against the rules", "abax replay games/game-0001.json")
    .argument("<record>", "a game's record, from a match or a tournament")
    .option("--game <module>", "the game's module, for a record that has left its folder")
    .option("--boards", "draw the board after every move")
    .option("--analyse", "mark the mistakes, and give each board as --board takes it")
    .addOption(
      new Option("--nodes <n>", `how far --analyse searches each board (default: ${ANALYSIS_NODES})`)
        .argParser(integer(1, MAX_ANALYSIS_NODES))
        .implies({ analyse: true }),
    )
    .action(async (file: string, flags: ReplayFlags) => (await import("./replay.js")).replay(file, flags));
}

function parseMaxScore(text: string): number {
  const [min, max] = RANGES.maxScore;
  const points = /^\d*\.?\d+$/.test(text) ? Number(text) : NaN;
  if (!(min <= points && points <= max)) throw new InvalidArgumentError(`Give a number from ${min} to ${max}.`);
  return points;
}

function parseHypotheses(text: string): Hypotheses {
  const parseElo = (word: string): number => (/^[+-]?\d*\.?\d+$/.test(word) ? Number(word) : NaN);
  const withoutBrackets = text.replace(/^\[|\]$/g, "");
  const elos = listOf(parseElo)(withoutBrackets);
  const [elo0, elo1] = elos;
  const [min, max] = RANGES.elo;
  if (!(elos.length === 2 && min <= elo0 && elo0 < elo1 && elo1 <= max)) {
    throw new InvalidArgumentError(
      `Give two Elo differences from ${min} to ${max}, the lower first, as in 0,10; or put --sprt after the players.`,
    );
  }
  return { elo0, elo1 };
}
