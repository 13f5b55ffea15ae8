/** A grid is a table, so that a screen reader can move through it by row and column. */
import type { JSX } from "preact";
import type { Cell, GridDrawing } from "../../../src/games/internal.js";
import { Scroller } from "../../common/components.js";
import type { BoardProps } from "./board-props.js";
import { PIECE_SHADES } from "./players.js";

/** Text is made smaller to fit up to this length. Longer text is cut, and shown whole under the pointer. */
const MAX_FITTED_CHARACTERS = 6;
/** Longer labels of rows get a wider margin. */
const MAX_SHORT_LABEL = 2;

export function GridBoard({ drawing, before, names }: BoardProps<GridDrawing>): JSX.Element {
  const { cells, columnLabels, rowLabels } = drawing;
  const hasLongLabels = rowLabels?.some((label) => label.length > MAX_SHORT_LABEL);
  return (
    <Scroller label="Board">
      <table
        class={hasLongLabels ? "grid-board long-labels" : "grid-board"}
        style={{ "--rows": cells.length, "--columns": cells[0].length }}
      >
        {columnLabels && (
          <thead>
            <tr>
              {rowLabels && <td />}
              {columnLabels.map((label) => (
                <Label scope="col" text={label} />
              ))}
            </tr>
          </thead>
        )}
        <tbody>
          {cells.map((line, row) => (
            <tr>
              {rowLabels && <Label scope="row" text={rowLabels[row]} />}
              {line.map((cell, column) => (
                <GridCell cell={cell} change={changeOf(cell, before?.cells[row]?.[column])} names={names} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

/** `placed` is a piece where there was none. */
type Change = "placed" | "changed" | undefined;

function changeOf(cell: Cell, before: Cell | undefined): Change {
  if (!before) return undefined;
  if (cell.player !== undefined && before.player === undefined) return "placed";
  const looksOf = ({ player, blocked = false, text = "" }: Cell): string => JSON.stringify([player, blocked, text]);
  return looksOf(cell) === looksOf(before) ? undefined : "changed";
}

function GridCell({ cell, change, names }: { cell: Cell; change: Change; names: readonly string[] }): JSX.Element {
  const { player, blocked, text } = cell;
  const words = [
    player !== undefined && `${names[player]}, ${PIECE_SHADES[player]}`,
    blocked && "blocked",
    player === undefined && !blocked && !text && "empty",
    change && `just ${change}`,
  ];
  return (
    <td>
      <div class={["cell", blocked && "blocked", change].filter(Boolean).join(" ")}>
        <span class={player === undefined ? "no-piece" : `piece ${PIECE_SHADES[player]}`}>
          {text && <FittedText text={text} />}
        </span>
        <span class="visually-hidden">{words.filter(Boolean).join(", ")}</span>
      </div>
    </td>
  );
}

function Label({ scope, text }: { scope: "col" | "row"; text: string }): JSX.Element {
  if (text.trim() === "") return <td />;
  return (
    <th scope={scope}>
      <FittedText text={text} />
    </th>
  );
}

function FittedText({ text }: { text: string }): JSX.Element {
  return (
    <bdi class="fitted" title={text} style={{ "--characters": Math.min([...text].length, MAX_FITTED_CHARACTERS) }}>
      {text}
    </bdi>
  );
}
