import type { JSX } from "preact";
import type { Player } from "../../../src/games/internal.js";
import { Name } from "../parts.js";
import type { WatchedGame } from "./use-game.js";

interface ClocksProps {
  game: WatchedGame;
  names: [string, string];
  at: number;
  gameSeconds: number;
}

/** What each side has left of its time for the whole game, after `at` moves. */
export function Clocks({ game: { times, players }, names, at, gameSeconds }: ClocksProps): JSX.Element {
  const showClock = (player: Player): JSX.Element => {
    const ownTimes = times.slice(0, at).filter((_, index) => players[index] === player);
    const secondsLeft = ownTimes.reduce((left, seconds) => left - seconds, gameSeconds);
    return (
      <span>
        <span class={`seat-${player}`}>
          <Name name={names[player]} />
        </span>{" "}
        <b>{Math.max(0, secondsLeft).toFixed(2)} s</b>
      </span>
    );
  };
  return (
    <p class="clocks">
      <span class="muted">Time left:</span> {showClock(0)} {showClock(1)}
    </p>
  );
}
