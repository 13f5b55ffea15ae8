import type { Command } from "commander";
import { GAME_CHECK, GAME_HELP, MAX_PERFT_DEPTH } from "../../games/defaults.js";
import { addCommand, integer } from "../options.js";
import type { GameFlags } from "./game.js";

const actions = (): Promise<typeof import("./game.js")> => import("./game.js");

function addGameCommand(...declaration: Parameters<typeof addCommand>): Command {
  return addCommand(...declaration)
    .argument("<GAME>", GAME_HELP)
    .option("--rules <file>", "the game's settings, as JSON");
}

export function addGameCommands(program: Command): void {
  const game = program.command("game").description("try the rules of any game, and check a game of your own");

  addGameCommand(game, "apply", "play moves and show the board", "abax game apply othello d3 c5")
    .argument("[MOVE...]", "the moves from the start")
    .action(async (name: string, moves: string[], flags: GameFlags) => (await actions()).apply(name, moves, flags));

  addGameCommand(game, "perft", "count the sequences of DEPTH moves", "abax game perft connect4 5")
    .argument("<DEPTH>", "moves in each sequence", integer(0, MAX_PERFT_DEPTH))
    .action(async (name: string, depth: number, flags: GameFlags) => (await actions()).count(name, depth, flags));

  addGameCommand(
    game,
    "check",
    "play random games, and report what breaks the interface",
    "abax game check examples/isolation.ts",
  )
    .option("--games <n>", "how many to play", integer(1, GAME_CHECK.maxGames), GAME_CHECK.games)
    .action(async (name: string, flags: GameFlags & { games: number }) => (await actions()).check(name, flags));
}
