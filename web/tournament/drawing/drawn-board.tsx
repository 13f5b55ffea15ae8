/** The board of any game, from the drawing that the game gives. It fills the width that it is given. */
import type { JSX } from "preact";
import type { BoardProps } from "./board-props.js";
import "./drawing.css";
import { GridBoard } from "./grid-board.js";
import { Players } from "./players.js";
import { RingBoard } from "./ring-board.js";
import { TextBoard } from "./text-board.js";

export function DrawnBoard(props: BoardProps): JSX.Element {
  const { drawing, before } = props;
  if (drawing.kind === "ring") {
    return <RingBoard {...props} drawing={drawing} before={before?.kind === "ring" ? before : undefined} />;
  }
  return (
    <div class="drawn-board">
      <Players {...props} />
      {drawing.kind === "grid" ? (
        <GridBoard {...props} drawing={drawing} before={before?.kind === "grid" ? before : undefined} />
      ) : (
        <TextBoard {...props} drawing={drawing} before={before?.kind === "text" ? before : undefined} />
      )}
    </div>
  );
}
