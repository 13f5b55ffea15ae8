/** The board of a game that is watched, and its moves and result in words. */
import type { JSX } from "preact";
import type { ForfeitCause, PublicGame } from "../../../src/arena/publish/internal.js";
import { formatSeconds } from "../../../src/common/format.js";
import { type GameState, opponent, type Player, winnerOf } from "../../../src/mancala/internal.js";
import { type Look, MancalaBoard } from "../../mancala/board/board.js";
import type { Sowing } from "../../mancala/board/use-sowing.js";
import { describeMove } from "../../mancala/words.js";
import { Name } from "../parts.js";
import type { GameHeader, WatchedGame } from "./use-game.js";

export const CAUSES: Record<ForfeitCause, string> = {
  timeout: "ran out of time",
  error: "stopped with an error",
  "illegal-move": "made an illegal move",
  memory: "used too much memory",
  naming: "broke the naming rule",
};

interface WatchedGameProps {
  scheduled: GameHeader;
  game: WatchedGame;
  /** How many moves have been made, or are being sown. */
  at: number;
}

export function seatsOf({ first, second }: GameHeader): [string, string] {
  return [first, second];
}

export function WatchedBoard({
  scheduled,
  game,
  at,
  sowing,
  near,
}: WatchedGameProps & { sowing: Sowing; near?: Player }): JSX.Element {
  const origin = at > 0 ? `${game.states[at - 1].player}${game.moves[at - 1][0]}` : undefined;
  const lookOf = (pit: string): Look => {
    if (pit === sowing.dropping) return { marks: ["dropping"] };
    return { marks: pit === origin ? ["origin"] : [] };
  };
  const over = game.record && sowing.shown === game.moves.length;
  const toMove = over ? null : game.states[sowing.shown].player;
  return <MancalaBoard board={sowing.board} names={seatsOf(scheduled)} toMove={toMove} near={near} lookOf={lookOf} />;
}

/** The time of the move at `index`, unless it was the opening's. */
export function timeOf({ opening }: GameHeader, { times }: WatchedGame, index: number): string {
  if (index < opening.length) return "opening";
  return times[index] === 0 ? "0 s" : formatSeconds(times[index]);
}

export function LastMove({ scheduled, game, at }: WatchedGameProps): JSX.Element {
  if (at === 0) {
    return (
      <>
        <Name name={seatsOf(scheduled)[game.states[0].player as Player]} /> moves first
      </>
    );
  }
  const lastChance = game.record?.lastChances.includes(at - 1) ? ", last chance" : "";
  return (
    <>
      Move {at}: <Name name={seatsOf(scheduled)[game.states[at - 1].player as Player]} /> plays{" "}
      {describeMove(game.moves[at - 1])} ({timeOf(scheduled, game, at - 1)}
      {lastChance})
    </>
  );
}

export function Verdict({
  scheduled,
  record,
  last,
}: {
  scheduled: GameHeader;
  record: PublicGame;
  last: GameState;
}): JSX.Element {
  const names = seatsOf(scheduled);
  if (record.forfeits.length === 2) return <>Both forfeit, and both lose</>;
  if (record.forfeits.length === 1) {
    const [{ player, cause }] = record.forfeits;
    return (
      <>
        <Name name={names[opponent(player)]} /> wins: <Name name={names[player]} /> {CAUSES[cause]}
      </>
    );
  }
  const winner = winnerOf(last.board);
  const [a, b] = last.board;
  const score = `${Math.max(a, b)} to ${Math.min(a, b)}${record.end === "stalled" ? ", as the game stalled" : ""}`;
  if (winner === null) return <>A draw, {score}</>;
  return (
    <>
      <Name name={names[winner]} /> wins, {score}
    </>
  );
}
