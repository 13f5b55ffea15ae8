/** What the screen for the class shows when no game is on it. */
import type { JSX } from "preact";
import { describeDecision, describeProgress, type TournamentGame } from "../../../src/arena/publish/internal.js";
import { Champion, formatPoints, Name, type TournamentProps } from "../parts.js";
import type { TournamentData } from "../tournament.js";

export function Finalists({ game }: { game: TournamentGame }): JSX.Element {
  return (
    <>
      <h2>The final</h2>
      <p class="finalists">
        <bdi class="seat-0">{game.first}</bdi> <span class="muted">v</span> <bdi class="seat-1">{game.second}</bdi>
      </p>
    </>
  );
}

export function BetweenGames({ data: { tournament, status } }: { data: TournamentData }): JSX.Element {
  const [next] = tournament.plan.pending;
  return (
    <>
      {next.stage === "final" ? <Finalists game={next} /> : <h2>The {next.stage}</h2>}
      <p class="muted">
        {status === "running" ? "Waiting for the next game" : "Waiting for play to go on"} ·{" "}
        {describeProgress(tournament.plan)}
      </p>
    </>
  );
}

export function FinalResult({ tournament }: TournamentProps): JSX.Element {
  const { champion, finalGames } = tournament;
  const last = finalGames.at(-1);
  const pairing = last && tournament.meetingOf(last).pairing;
  const decision = pairing && describeDecision(pairing, tournament.settings.game);
  return (
    <>
      <Champion name={champion} />
      {last && pairing && pairing.winner === champion && (
        <p>
          beat <Name name={last.first === champion ? last.second : last.first} /> in the final,{" "}
          {formatPoints(Math.max(...pairing.points))}–{formatPoints(Math.min(...pairing.points))}{" "}
          {decision && `(${decision})`}
        </p>
      )}
    </>
  );
}
