/** One game on the server, from its two sides to its record. */
import { Random } from "../../common/random.js";
import { applyMove } from "../../mancala/game.js";
import { formatBoard, formatMove } from "../../mancala/notation.js";
import { type GameState, type Position, startPosition } from "../../mancala/position.js";
import type { Rules } from "../../mancala/rules.js";
import { type Forfeit, GAME_RECORD_VERSION, type GameRecord, verdictOf } from "../game.js";
import { legalPits, moveOf } from "./board.js";

type Fault = Omit<Forfeit, "player">;

/** A legal pit, a forfeit, or nothing at all. */
export type Answer = number | Fault | undefined;

export interface Side {
  readonly name: string;
  /** Why it has left. */
  readonly departure?: Fault;
  begin?(game: string, opponent: string, seconds: number): void;
  ask(position: Position, seconds: number): Promise<Answer>;
}

export interface GameSettings {
  rules: Rules;
  /** Wall time for a move. */
  seconds: number;
  seed: number;
}

export async function playGame(id: string, sides: Side[], { rules, seconds, seed }: GameSettings): Promise<GameRecord> {
  const [first, second] = [sides[0].name, sides[1].name + (sides[0].name === sides[1].name ? " (2)" : "")];
  sides[0].begin?.(id, second, seconds);
  sides[1].begin?.(id, first, seconds);
  const random = new Random(seed, id);
  const moves: string[] = [];
  const times: number[] = [];
  const forfeits: Forfeit[] = [];
  const output: [string, string] = ["", ""];
  let state: GameState = startPosition(rules);
  let verdict;
  while (!(verdict = verdictOf(state, forfeits))) {
    const position = state as Position;
    const { player } = position;
    const pits = legalPits(position);
    const start = performance.now();
    // Like the protocol's own server, it plays a forced move without asking.
    const answer =
      sides[player].departure ?? (pits.length === 1 ? pits[0] : await sides[player].ask(position, seconds));
    if (typeof answer === "object") {
      forfeits.push({ player, ...answer });
      continue;
    }
    if (answer === undefined)
      output[player] += `No move came for move ${moves.length + 1}: the server chose at random.\n`;
    const move = moveOf(rules, answer ?? random.pick(pits));
    moves.push(formatMove(move));
    times.push(Math.round(performance.now() - start) / 1000);
    state = applyMove(rules, position, move);
  }
  return {
    version: GAME_RECORD_VERSION,
    id,
    first,
    second,
    winner: verdict.winner === null ? null : [first, second][verdict.winner],
    end: verdict.end,
    moves,
    openingLength: 0,
    times,
    lastChances: [],
    board: formatBoard(state.board),
    forfeits,
    output,
    hashes: ["", ""],
    rules,
    limits: { seconds, finalSeconds: 0, loadSeconds: 0, memoryMegabytes: 0 },
    seed,
  };
}
