/** One game on the server, from its two sides to its record. */
import { type Forfeit, GameInProgress, type GameRecord } from "../../arena/internal.js";
import { Random } from "../../common/random.js";
import { formatMove, type Position, type Rules } from "../../mancala/internal.js";
import { legalPits, moveOf } from "../protocol/board.js";

type Fault = Omit<Forfeit, "player">;

/** A legal pit, a forfeit, or nothing at all. */
export type Answer = number | Fault | undefined;

export interface Side {
  readonly name: string;
  /** Why it has left. */
  readonly disconnection?: Fault;
  begin?(game: string, opponent: string, seconds: number): void;
  ask(position: Position, seconds: number): Promise<Answer>;
}

export interface GameSettings {
  rules: Rules;
  /** Wall time for a move. */
  seconds: number;
  seed: number;
}

/** The sides' names must differ. */
export async function playGame(id: string, sides: Side[], { rules, seconds, seed }: GameSettings): Promise<GameRecord> {
  const [first, second] = sides.map(({ name }) => name);
  sides[0].begin?.(id, second, seconds);
  sides[1].begin?.(id, first, seconds);
  const random = new Random(seed, id);
  const game = new GameInProgress({
    game: "mancala",
    id,
    rules,
    seed,
    opening: [],
    entrants: [first, second].map((name) => ({ name, hash: "" })),
    limits: { seconds, finalSeconds: 0, loadSeconds: 0, memoryMegabytes: 0 },
  });
  const output: [string, string] = ["", ""];
  while (!game.over) {
    const position = game.state as Position;
    const { player } = position;
    const pits = legalPits(position);
    const start = performance.now();
    // Like the protocol's own server, it plays a forced move without asking.
    const answer =
      sides[player].disconnection ?? (pits.length === 1 ? pits[0] : await sides[player].ask(position, seconds));
    if (typeof answer === "object") {
      game.forfeits.push({ player, ...answer });
      continue;
    }
    if (answer === undefined)
      output[player] += `No move came for move ${game.length + 1}: the server chose at random.\n`;
    game.play(formatMove(moveOf(rules, answer ?? random.pick(pits))), Math.round(performance.now() - start) / 1000);
  }
  return game.record(output);
}

/** Only a game over the protocol has no programs to hash. Its times are wall time, and its `output` is the server's. */
export function playedOverKgp({ hashes }: GameRecord): boolean {
  return hashes.every((hash) => hash === "");
}
