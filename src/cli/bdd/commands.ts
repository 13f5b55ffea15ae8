import { type Command, InvalidArgumentError } from "commander";
import { addCommand, type CommonOptions, integer } from "../options.js";

const actions = (): Promise<typeof import("./actions.js")> => import("./actions.js");

/** Each puzzle knows its own range, and says why it ends there. */
function size(text: string): number {
  if (!/^[+-]?\d+$/.test(text.trim())) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

export function addBddCommands(program: Command): void {
  const bdd = program.command("bdd").description("count solutions with binary decision diagrams");

  addCommand(bdd, "tictactoe", "count the tic-tac-toe wins at a given move", "abax bdd tictactoe --moves 7")
    .option("--moves <n>", "the move that ends the game, 5 to 9", integer(5, 9), 7)
    .action(async (options: CommonOptions & { moves: number }) => (await actions()).runTictactoe(options));

  addCommand(
    bdd,
    "warmup",
    "count the full boards that are ties, and that x wins",
    'abax bdd warmup --board "xxo.o...."',
  )
    .option("--board <squares>", "fix squares (nine of x, o or .) and show every expression's value")
    .action(async (options: CommonOptions & { board?: string }) => (await actions()).runWarmup(options));

  addCommand(bdd, "choose", "count the ways to make exactly K of N variables true", "abax bdd choose 50 100")
    .argument("<K>", "how many are true", size)
    .argument("<N>", "how many there are", size)
    .action(async (k: number, n: number, options: CommonOptions) => (await actions()).runChoose(k, n, options));

  addCommand(bdd, "queens", "count the ways to place N queens with none attacking another", "abax bdd queens 8")
    .argument("<N>", "the number of queens, and the board's side", size)
    .action(async (n: number, options: CommonOptions) => (await actions()).runQueens(n, options));

  addCommand(bdd, "cube", "count the ties in 4×4×4 tic-tac-toe with N crosses", "abax bdd cube 20")
    .argument("<N>", "how many of the 64 cells hold a cross", size)
    .action(async (n: number, options: CommonOptions) => (await actions()).runCube(n, options));
}
