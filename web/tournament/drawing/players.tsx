/** Whose piece is which, whose turn it is, and the scores. */
import type { JSX } from "preact";
import { opponentOf, type Player } from "../../../src/games/internal.js";
import { Name } from "../parts.js";
import type { BoardProps } from "./board-props.js";

/** The pieces differ in lightness, so that they can be told apart without colour. */
export const PIECE_SHADES = ["dark", "light"] as const;

export function Players({ drawing, names, toMove, scores, near = 1 }: BoardProps): JSX.Element {
  const showPlayer = (player: Player): JSX.Element => (
    <li class={toMove === player ? `player-${player} to-move` : `player-${player}`}>
      {drawing.kind === "grid" && (
        <span class={`piece ${PIECE_SHADES[player]}`} role="img" aria-label={`${PIECE_SHADES[player]} pieces:`} />
      )}
      <Name name={names[player]} />
      {scores && (
        <b>
          <span class="visually-hidden">score </span>
          {scores[player]}
        </b>
      )}
      {toMove === player && <span class="visually-hidden"> to move</span>}
    </li>
  );
  return (
    <ul class="players" aria-label="Players">
      {showPlayer(opponentOf(near))}
      {showPlayer(near)}
    </ul>
  );
}
