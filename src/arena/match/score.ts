/** What a match's games add up to. */
import { findGame, type Player } from "../../games/internal.js";
import { type ForfeitCause, type GameRecord, workerOf } from "../records/game-record.js";
import { replayRecord } from "../records/parse-record.js";
import type { Pentanomial } from "./statistics.js";

export interface PlayerScore {
  name: string;
  wins: number;
  draws: number;
  losses: number;
  forfeits: Partial<Record<ForfeitCause, number>>;
  /** Moves that came after `getmove` had used up its time. */
  lastChances: number;
}

/** The small fields of a record. A match may hold many thousands of games in memory. */
export type MatchGame = Pick<
  GameRecord,
  "id" | "first" | "second" | "winner" | "end" | "moves" | "openingLength" | "forfeits" | "worker"
>;

export class Score {
  readonly players: PlayerScore[];
  readonly games: MatchGame[] = [];
  /** Whole pairs only. A game that both forfeit shows neither to be stronger, so here it counts as a draw. */
  readonly pentanomial: Pentanomial = [0, 0, 0, 0, 0];
  #previous = { index: NaN, halfPoints: 0 };

  constructor(names: readonly string[]) {
    this.players = names.map((name) => ({ name, wins: 0, draws: 0, losses: 0, forfeits: {}, lastChances: 0 }));
  }

  /** Games come in the order of `index`, their place in the schedule, but there may be gaps. */
  add(index: number, record: GameRecord): void {
    const { id, first, second, winner, end, moves, openingLength, forfeits } = record;
    this.games.push({ id, first, second, winner, end, moves, openingLength, forfeits, ...workerOf(record) });

    const seats = index % 2 === 0 ? this.players : this.players.toReversed();
    for (const player of seats) {
      if (winner === player.name) player.wins++;
      else if (winner === null && forfeits.length === 0) player.draws++;
      else player.losses++;
    }
    for (const { player, cause } of forfeits) seats[player].forfeits[cause] = (seats[player].forfeits[cause] ?? 0) + 1;
    for (const seat of lastChanceSeats(record)) seats[seat].lastChances++;

    const halfPoints = halfPointsFor(this.players[0].name, winner);
    if (index % 2 === 1 && this.#previous.index === index - 1) {
      this.pentanomial[this.#previous.halfPoints + halfPoints]++;
    }
    this.#previous = { index, halfPoints };
  }
}

function halfPointsFor(name: string, winner: string | null): number {
  if (winner === null) return 1;
  return winner === name ? 2 : 0;
}

/** A player may move twice running, so only the rules can tell whose a move was. */
function lastChanceSeats(record: GameRecord): Player[] {
  if (record.lastChances.length === 0) return [];
  const states = replayRecord(record);
  return record.lastChances.map((index) => findGame(record.game).toMove(states[index]) as Player);
}
