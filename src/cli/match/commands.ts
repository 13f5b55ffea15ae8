import type { Command } from "commander";

export function addMatchCommands(program: Command): void {
  program.command("match");
}
