/** Turns the flags of options.ts into rules and a position. */
import { existsSync } from "node:fs";
import { InputError, quote } from "../../common/errors.js";
import { MAX_BOWLS } from "../../mancala/defaults.js";
import {
  makeRules,
  parseBoard,
  parseRules,
  type Position,
  type Preset,
  PRESETS,
  type Rules,
  startPosition,
} from "../../mancala/internal.js";
import { displayName, readText } from "../files.js";
import type { PositionOptions, RulesOptions } from "./options.js";

export const MAX_RULES_CHARACTERS = 100_000;

export async function readRules({ rules, bowls, stones }: Omit<RulesOptions, "seed">): Promise<Rules> {
  const base = await readBaseRules(rules);
  return makeRules({ ...base, bowls: bowls ?? base.bowls, stones: stones ?? base.stones });
}

async function readBaseRules(source: string): Promise<Rules> {
  if (Object.hasOwn(PRESETS, source.toLowerCase())) return PRESETS[source.toLowerCase() as Preset];
  if (source !== "-" && !existsSync(source)) {
    throw new InputError(`--rules ${quote(source)} is neither a file nor one of ${Object.keys(PRESETS).join(", ")}`);
  }
  const text = await readText(source, MAX_RULES_CHARACTERS);
  try {
    return parseRules(text);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${displayName(source)}: ${error.message}`) : error;
  }
}

export async function readPosition(options: PositionOptions): Promise<{ rules: Rules; position: Position }> {
  const rules = await readRules(options);
  const board = options.board === undefined ? startPosition(rules).board : parseBoard(options.board);
  const bowls = board[2][0].length;
  if (bowls !== rules.bowls) {
    const advice = bowls >= 1 && bowls <= MAX_BOWLS ? `; check --rules, or add --bowls ${bowls}` : "";
    throw new InputError(`the board has ${bowls} bowls a row, but the rules have ${rules.bowls}${advice}`);
  }
  return { rules, position: { board, player: options.player, quietMoves: options.quietMoves } };
}
