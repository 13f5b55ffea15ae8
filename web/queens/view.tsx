import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import * as z from "zod/mini";
import type { Player } from "../../src/board/index.js";
import type { BoardCommand } from "../../src/board/internal.js";
import { plural } from "../../src/common/format.js";
import { useStoredState } from "../common/stored-state.js";
import { Button, Check, Choice, Heading, Problem } from "../common/components.js";
import { Grid } from "./grid.js";
import { type Cell, exampleLayout, execute, freeID, makeLayout, MAX_SIZE, Snapshot, snapshotOf } from "./layout.js";
import { CommandForm, Order } from "./panels.js";
import "./queens.css";

const SIZES = Array.from({ length: MAX_SIZE }, (_, i) => [i + 1, `${i + 1} × ${i + 1}`] as const);
const MAX_UNDO = 1000;
const History = z.array(Snapshot).check(z.minLength(1));

/** What came of the last action. */
interface Feedback {
  message: string;
  refusal?: boolean;
  /** The cell that was refused. */
  cell?: Cell;
  /** The IDs of the player that is picked up, and of the one just placed. */
  chosen?: number;
  placed?: number;
}

const INITIAL_HINT: Feedback = { message: "choose or drag a queen, or press an empty cell to insert one" };

export function QueensView(): JSX.Element {
  const [history, setHistory] = useStoredState("queens history", () => [snapshotOf(exampleLayout())], History);
  const [feedback, setFeedback] = useState(INITIAL_HINT);
  const snapshot = history[history.length - 1];
  const layout = useMemo(() => makeLayout(snapshot, snapshot.players), [snapshot]);
  const { size, blocking, byID, byCoordinate } = layout;
  const chosen = byID.find(({ id }) => id === feedback.chosen);

  function change(after: Snapshot, message: string, placed?: number): void {
    setHistory([...history.slice(-MAX_UNDO), after]);
    setFeedback({ message, placed });
  }

  function run(command: BoardCommand): void {
    const { ok, message, player, after } = execute(layout, command);
    if (!ok) setFeedback({ message, refusal: true, cell: "x" in command ? command : undefined, chosen: chosen?.id });
    else if (command.name === "find") setFeedback({ message, chosen: player?.id });
    else change(snapshotOf(after), message, player?.id);
  }

  const move = ({ id }: Player, cell: Cell): void => run({ name: "move", id, ...cell });
  const remove = ({ id }: Player): void => run({ name: "remove", id });

  function press(cell: Cell, player: Player | undefined): void {
    if (player && player === chosen) setFeedback(INITIAL_HINT);
    else if (player) setFeedback({ message: `${String(player)} may go to any dotted cell`, chosen: player.id });
    else if (chosen) move(chosen, cell);
    else run({ name: "insert", id: freeID(layout), ...cell });
  }

  function resize(to: number): void {
    const after = { ...snapshot, size: to };
    const lost = after.players.length - makeLayout(after, after.players).byID.length;
    const loss = lost > 0 ? `; ${plural(lost, "player")} fell off, until you undo or enlarge it` : "";
    change(after, `the board is ${to} × ${to}${loss}`);
  }

  function setBlocking(on: boolean): void {
    const message = `a player in between ${on ? "stops" : "does not stop"} a move`;
    change({ ...snapshot, blocking: on }, message);
    setFeedback({ message, chosen: chosen?.id });
  }

  function undo(): void {
    setHistory(history.slice(0, -1));
    setFeedback({ message: "the last change is undone" });
  }

  const marked = feedback.chosen ?? feedback.placed;
  return (
    <div class="queens stack" onKeyDown={({ key }) => key === "Escape" && setFeedback(INITIAL_HINT)}>
      <Heading title="Queens">Players that move like chess queens, kept in two orders at once.</Heading>
      <div class="sides">
        <div class="stack play">
          <div class="feedback">
            <p role="status">{feedback.refusal ? "" : feedback.message}</p>
            <Problem message={feedback.refusal ? feedback.message : undefined} />
          </div>
          <Grid {...{ layout, chosen }} refused={feedback.cell} onPress={press} onMove={move} onRemove={remove} />
          <div class="row">
            <Button disabled={history.length < 2} onClick={undo}>
              Undo
            </Button>
            <Button disabled={!chosen} onClick={() => chosen && remove(chosen)}>
              Take off
            </Button>
            <Button
              disabled={byID.length === 0}
              onClick={() => change({ ...snapshot, players: [] }, "the board is empty")}
            >
              Clear
            </Button>
            <Button onClick={() => change(snapshotOf(exampleLayout()), "the example is set up")}>Example</Button>
          </div>
        </div>
        <div class="stack">
          <div class="card orders">
            <Order title="By ID" players={byID} marked={marked} />
            <Order title="By coordinate" players={byCoordinate} marked={marked} />
          </div>
          <CommandForm onCommand={run} onMistake={(message) => setFeedback({ message, refusal: true })} />
          <div class="card settings">
            <Choice label="Board size" value={size} options={SIZES} onChange={resize} />
            <Check label="Players block moves" checked={blocking} onChange={setBlocking} />
          </div>
          <p id="queens-keys" class="muted small">
            Cells are (x, y), with x across and y up. Arrow keys cross the board; Enter chooses, moves or inserts;
            Delete removes; Escape lets go.
          </p>
        </div>
      </div>
    </div>
  );
}
