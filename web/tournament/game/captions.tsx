/** The moves and the result of a game that is watched, in words. */
import type { JSX } from "preact";
import type { ForfeitCause, PublicForfeit, PublicGame } from "../../../src/arena/publish/internal.js";
import { formatSeconds } from "../../../src/common/format.js";
import { opponentOf } from "../../../src/games/internal.js";
import { Name } from "../parts.js";
import { presenterOf } from "./presenters.js";
import { hasScores } from "./scores.js";
import type { GameHeader, WatchedGame } from "./use-game.js";

const CAUSES: Record<ForfeitCause, string> = {
  timeout: "ran out of time",
  error: "stopped with an error",
  "illegal-move": "made an illegal move",
  memory: "used too much memory",
  naming: "broke the naming rule",
};

/** What the player did, to follow its name. */
export function describeForfeit({ cause, phase }: PublicForfeit): string {
  if (phase !== "loading" || cause === "naming") return CAUSES[cause];
  return cause === "error" ? "failed to load" : `${CAUSES[cause]} while loading`;
}

interface WatchedGameProps {
  scheduled: GameHeader;
  game: WatchedGame;
  /** How many moves have been made, or are being animated. */
  at: number;
}

export function seatsOf({ first, second }: GameHeader): [string, string] {
  return [first, second];
}

/** Who makes the move at `index`. Past a fault in the rules, that is not known. */
export function Mover({
  scheduled,
  game,
  index,
}: {
  scheduled: GameHeader;
  game: WatchedGame;
  index: number;
}): JSX.Element {
  const player = game.players[index] ?? null;
  return player === null ? <>one side</> : <Name name={seatsOf(scheduled)[player]} />;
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
        <Mover scheduled={scheduled} game={game} index={0} /> moves first
      </>
    );
  }
  const lastChance = game.record?.lastChances.includes(at - 1) ? ", last chance" : "";
  return (
    <>
      Move {at}: <Mover scheduled={scheduled} game={game} index={at - 1} /> plays{" "}
      {presenterOf(game).describeMove(game, at - 1)} ({timeOf(scheduled, game, at - 1)}
      {lastChance})
    </>
  );
}

export function Verdict({
  scheduled,
  record,
  game,
}: {
  scheduled: GameHeader;
  record: PublicGame;
  game: WatchedGame;
}): JSX.Element {
  const names = seatsOf(scheduled);
  if (record.forfeits.length === 2) return <>Both forfeit, and both lose</>;
  if (record.forfeits.length === 1) {
    const [{ player }] = record.forfeits;
    return (
      <>
        <Name name={names[opponentOf(player)]} /> wins: <Name name={names[player]} />{" "}
        {describeForfeit(record.forfeits[0])}
      </>
    );
  }
  const { scores, kind, states } = game;
  const result = scores && kind.result(states.at(-1));
  if (!result) return <>Finished</>;
  const { winner } = result;
  // The winner's score comes first, even in a game that the lower score wins.
  const ordered = winner === 1 ? scores.toReversed() : scores;
  const score = hasScores(kind) ? `, ${ordered.join(" to ")}` : "";
  const ending = score + (record.end === "stalled" ? ", as the game stalled" : "");
  if (winner === null) return <>A draw{ending}</>;
  return (
    <>
      <Name name={names[winner]} /> wins{ending}
    </>
  );
}
