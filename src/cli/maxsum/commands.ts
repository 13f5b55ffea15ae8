import type { Command } from "commander";

export function addMaxsumCommands(program: Command): void {
  program.command("maxsum");
}
