/** The flags that name the rules and a position, shared by every command that plays Mancala. */
import type { Command } from "commander";
import { MAX_BOWLS, MAX_STONES } from "../../mancala/defaults.js";
import { type CommonOptions, integer } from "../options.js";

export interface RulesOptions extends CommonOptions {
  rules: string;
  bowls?: number;
  stones?: number;
}

export interface WeightsOptions {
  weights?: string;
}

export interface PositionOptions extends RulesOptions {
  board?: string;
  player: 0 | 1;
  quietMoves: number;
}

export const DEFAULT_PRESET = "mancala2003";
export const RULES_HELP = "mancala2003, kalah, kalah-empty-capture, avalanche or a JSON file";

export function withRules(command: Command): Command {
  return withBoardSize(command.option("--rules <preset|file>", RULES_HELP, DEFAULT_PRESET));
}

export function withBoardSize(command: Command): Command {
  return command
    .option("--bowls <n>", "bowls in each row", integer(1, MAX_BOWLS))
    .option("--stones <n>", "stones in each bowl at the start", integer(1, MAX_STONES));
}

export function withWeights(command: Command): Command {
  return command.option("--weights <file>", "the engine's network, from abax mancala train");
}

export function withPosition(command: Command): Command {
  return withRules(command)
    .option("--board <list>", 'as in "(0 0 ((4 4 4) (4 4 4)))" (default: the start)')
    .option("--player <0|1>", "who moves", integer(0, 1), 0)
    .option("--quiet-moves <n>", "moves since a stone entered a store", integer(0, Number.MAX_SAFE_INTEGER), 0);
}
