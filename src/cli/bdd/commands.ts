import { type Command, InvalidArgumentError, Option } from "commander";
import { extname } from "node:path";
import { addCommand, integer } from "../options.js";
import type { BuildOptions } from "./build.js";
import { addCircuitCommands } from "./circuit-commands.js";
import { addFaultTreeCommand } from "./fault-tree-command.js";
import type { FileOptions, SampleFileOptions } from "./formulas.js";
import { addLimitOptions, FILE_LIMITS } from "./limit-options.js";

const puzzles = (): Promise<typeof import("./puzzles.js")> => import("./puzzles.js");
const formulas = (): Promise<typeof import("./formulas.js")> => import("./formulas.js");

/** Checks only the form. Each puzzle checks its own range, and explains it. */
function size(text: string): number {
  if (!/^[+-]?\d+$/.test(text.trim())) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

function fileEndingIn(...extensions: string[]): (path: string) => string {
  return (path) => {
    if (extensions.includes(extname(path).toLowerCase())) return path;
    throw new InvalidArgumentError(`Give a file name that ends in ${extensions.join(" or ")}.`);
  };
}

/** Names with commas between them. A name that holds a comma goes in double quotes. A repeated flag adds up. */
function nameList(text: string, earlier: string[] = []): string[] {
  const names = [...text.matchAll(/\s*"([^"]+)"\s*(?=,|$)|[^,]+/g)].map(([plain, quoted]) => quoted ?? plain.trim());
  if (names.length === 0 || names.includes("")) throw new InvalidArgumentError("Give names, as in Motor,Lights.");
  return [...earlier, ...names];
}

const SAVED_FORMATS = { ".bdd": "BuDDy", ".dddmp": "CUDD" };

function addBuildOptions(
  command: Command,
  defaults: { maxNodes?: number; timeout: number },
  formats: Record<string, string> = SAVED_FORMATS,
): Command {
  const choices = Object.entries(formats).map(([extension, tool]) => `${extension} (${tool})`);
  return addLimitOptions(command, defaults)
    .option("--draw <file>", "draw the diagram, as .svg or .dot", fileEndingIn(".svg", ".dot"))
    .option("--save <file>", `save the diagram, as ${choices.join(" or ")}`, fileEndingIn(...Object.keys(formats)));
}

/** A puzzle refuses sizes that would not fit, so it needs no node limit. */
function addPuzzle(...declaration: Parameters<typeof addCommand>): Command {
  return addBuildOptions(addCommand(...declaration), { timeout: 600 });
}

function addFormula(...declaration: Parameters<typeof addCommand>): Command {
  return addBuildOptions(addCommand(...declaration), FILE_LIMITS);
}

function addFileCommand(...declaration: Parameters<typeof addCommand>): Command {
  return addBuildOptions(addCommand(...declaration), FILE_LIMITS, { ...SAVED_FORMATS, ".nnf": "d4" })
    .argument("<FILE>", "a UVL model, DIMACS CNF, or a file that --save, BuDDy, CUDD or d4 wrote; - for standard input")
    .option("--with <names>", "only the solutions that have these features, as in Motor,Lights", nameList)
    .option("--without <names>", "only the solutions that lack these features", nameList)
    .option("--root <n>", "which function of a DDDMP file that holds several, from 1", integer(1, 1e9))
    .option("--variables <n>", "how many variables the formula of an .nnf file from another tool has", integer(0, 1e6));
}

export function addBddCommands(program: Command): void {
  const bdd = program.command("bdd").description("count solutions with binary decision diagrams");

  addPuzzle(bdd, "tictactoe", "count the tic-tac-toe wins at a given move", "abax bdd tictactoe --moves 7")
    .option("--moves <n>", "the move that ends the game, 5 to 9", integer(5, 9), 7)
    .action(async (options: BuildOptions & { moves: number }) => (await puzzles()).runTictactoe(options));

  addPuzzle(
    bdd,
    "warmup",
    "count the full boards that are ties, and that x wins",
    'abax bdd warmup --board "xxo.o...."',
  )
    .option("--board <squares>", "fix squares (nine of x, o or .) and show every expression's value")
    .action(async (options: BuildOptions & { board?: string }) => (await puzzles()).runWarmup(options));

  addPuzzle(bdd, "choose", "count the ways to make exactly K of N variables true", "abax bdd choose 50 100")
    .argument("<K>", "how many are true", size)
    .argument("<N>", "how many there are", size)
    .action(async (k: number, n: number, options: BuildOptions) => (await puzzles()).runChoose(k, n, options));

  addPuzzle(bdd, "queens", "count the ways to place N queens with none attacking another", "abax bdd queens 8")
    .argument("<N>", "the number of queens, and the board's side", size)
    .action(async (n: number, options: BuildOptions) => (await puzzles()).runQueens(n, options));

  addPuzzle(bdd, "cube", "count the ties in 4×4×4 tic-tac-toe with N crosses", "abax bdd cube 20")
    .argument("<N>", "how many of the 64 cells hold a cross", size)
    .action(async (n: number, options: BuildOptions) => (await puzzles()).runCube(n, options));

  addFormula(bdd, "eval", "count the solutions of an expression", 'abax bdd eval "a & b | c" --draw f.svg')
    .argument("<EXPRESSION>", "names, true, false, parentheses and, tightest first, ! & ^ | -> <->")
    .action(async (expression: string, options: BuildOptions) => (await formulas()).runEval(expression, options));

  addFileCommand(bdd, "count", "count the solutions of a file's formula", "abax bdd count examples/bicycle.cnf").action(
    async (file: string, options: FileOptions) => (await formulas()).runCount(file, options),
  );

  addFileCommand(bdd, "sample", "pick solutions uniformly at random", "abax bdd sample examples/bicycle.cnf --count 5")
    .option("--count <n>", "how many; each is listed as its true variables", integer(1, 1_000_000), 1)
    .addOption(
      new Option("--pairwise", "instead, few solutions that cover every possible pair of values").conflicts("count"),
    )
    .action(async (file: string, options: SampleFileOptions) => (await formulas()).runSample(file, options));

  addFileCommand(
    bdd,
    "features",
    "name the variables that are always true or always false",
    "abax bdd features examples/bicycle.cnf",
  )
    .option("--counts", "also count, for each variable, the solutions in which it is true")
    .action(async (file: string, options: FileOptions) => (await formulas()).runFeatures(file, options));

  addCircuitCommands(bdd);
  addFaultTreeCommand(bdd);
}
