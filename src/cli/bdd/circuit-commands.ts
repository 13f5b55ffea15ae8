import { type Command, Option } from "commander";
import { addCommand } from "../options.js";
import type { BuildOptions } from "./build.js";
import type { EquivalentFlags, ReachFlags } from "./circuits.js";
import { addLimitOptions, FILE_LIMITS } from "./limit-options.js";

const circuits = (): Promise<typeof import("./circuits.js")> => import("./circuits.js");

const FILE_HELP = "a circuit as AIGER (.aag or .aig) or .bench; - for standard input";

export function addCircuitCommands(bdd: Command): void {
  const add = (name: string, description: string, ...examples: string[]): Command =>
    addLimitOptions(addCommand(bdd, name, description, ...examples), FILE_LIMITS);

  add("circuit", "count the inputs that make each output true", "abax bdd circuit examples/adder.bench")
    .argument("<FILE>", FILE_HELP)
    .action(async (file: string, options: BuildOptions) => (await circuits()).runCircuit(file, options));

  add(
    "equivalent",
    "prove two circuits equal, or find an input on which they differ",
    "abax bdd equivalent examples/adder.bench examples/adder.aag",
  )
    .argument("<A>", FILE_HELP)
    .argument("<B>", "the circuit to compare it with")
    .addOption(
      new Option(
        "--match <how>",
        "how to pair the inputs and outputs (default: by name if the names are the same)",
      ).choices(["name", "position"]),
    )
    .action(async (a: string, b: string, options: EquivalentFlags) => (await circuits()).runEquivalent(a, b, options));

  add(
    "reach",
    "count a circuit's reachable states, and find a shortest trace to a bad one",
    "abax bdd reach examples/lock.bench --bad open",
  )
    .argument("<FILE>", FILE_HELP)
    .option(
      "--bad <name>",
      "check this output or bad state, in place of the file's bad states; may be repeated",
      (name: string, earlier: string[] = []) => [...earlier, name],
    )
    .option("--stop-at-bad", "stop at the first bad state, without counting the states")
    .action(async (file: string, options: ReachFlags) => (await circuits()).runReach(file, options));
}
