/** What every command's declaration shares: its common flags and the parsers of flag values. */
import { type Command, InvalidArgumentError, type Option } from "commander";

export interface CommonOptions {
  json?: boolean;
  seed: number;
}

const examplesByCommand = new WeakMap<Command, string[]>();

/** Declares a command that does work. Each takes `--json` and `--seed`, and its help ends with examples. */
export function addCommand(parent: Command, usage: string, description: string, ...examples: string[]): Command {
  const command = parent
    .command(usage)
    .description(description)
    .option("--json", "print one JSON document")
    .option("--seed <n>", "fix every random choice", integer(0, Number.MAX_SAFE_INTEGER), 1);
  return withExamples(command, examples);
}

/** For a command that chooses its own seed when it is given none. */
export function withoutDefaultSeed(command: Command, byDefault: string): void {
  const seed = command.options.find(({ long }) => long === "--seed") as Option;
  seed.default(undefined);
  seed.description += ` (default: ${byDefault})`;
  command.setOptionValue("seed", undefined);
}

export function withExamples(command: Command, examples: string[]): Command {
  examplesByCommand.set(command, examples);
  const heading = examples.length > 1 ? "Examples" : "Example";
  return command.addHelpText("after", `\n${heading}:\n${examples.map((example) => `  ${example}`).join("\n")}`);
}

/** A group's help shows the first example of each of its commands. */
export function withSubcommandExamples(group: Command): Command {
  return withExamples(
    group,
    group.commands.flatMap((member) => examplesByCommand.get(member)?.[0] ?? []),
  );
}

export function integer(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^[+-]?\d+$/.test(text.trim()) ? Number(text) : NaN;
    if (!(value >= min && value <= max)) throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
    return value;
  };
}

export function seconds(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text.trim()) ? Number(text) : NaN;
    if (!(value >= min && value <= max))
      throw new InvalidArgumentError(`Give seconds from ${min} to ${max}, as in 0.5.`);
    return value;
  };
}

/** The parser of a flag that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function listOf<T>(parse: (text: string) => T): (text: string) => T[] {
  return (text) =>
    text
      .trim()
      .split(/[\s,;]+/)
      .map(parse);
}

export function sizeList(max: number): (text: string) => number[] {
  return (text) => {
    if (/\d[, ]0\d/.test(text))
      throw new InvalidArgumentError("Write sizes without thousands separators, as in 512,1024.");
    return listOf(integer(1, max))(text);
  };
}
