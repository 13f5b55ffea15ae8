/** Turns the flags of options.ts into rules and a position. */
import { existsSync } from "node:fs";
import { InputError, quote } from "../../common/errors.js";
import { MAX_BOWLS, MAX_WEIGHTS_CHARACTERS } from "../../mancala/defaults.js";
import {
  checkWeightsFor,
  makeRules,
  parseBoard,
  parseRules,
  parseWeights,
  type Position,
  type Preset,
  PRESETS,
  type Rules,
  startPosition,
  type Weights,
} from "../../mancala/internal.js";
import { displayName, readText } from "../files.js";
import type { PositionOptions, RulesOptions, WeightsOptions } from "./options.js";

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
  return parseFile(source, MAX_RULES_CHARACTERS, parseRules);
}

export async function readWeights({ weights: file }: WeightsOptions, rules: Rules): Promise<Weights | undefined> {
  if (file === undefined) return undefined;
  return parseFile(file, MAX_WEIGHTS_CHARACTERS, (text) => checkWeightsFor(rules, parseWeights(text)));
}

/** Like `readWeights`, for when a server will choose the size of the board. */
export async function readWeightsForAnySize(
  { weights: file }: WeightsOptions,
  rules: Rules,
): Promise<Weights | undefined> {
  if (file === undefined) return undefined;
  return parseFile(file, MAX_WEIGHTS_CHARACTERS, (text) => {
    const weights = parseWeights(text);
    const { bowls, stones } = weights.rules;
    return checkWeightsFor({ ...rules, bowls, stones }, weights);
  });
}

async function parseFile<T>(source: string, maxCharacters: number, parse: (text: string) => T): Promise<T> {
  const text = await readText(source, maxCharacters);
  try {
    return parse(text);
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
