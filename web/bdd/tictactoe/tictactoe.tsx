import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import * as z from "zod/mini";
import { SQUARES } from "../../../src/bdd/puzzles/internal.js";
import type { Endings } from "../../../src/bdd/puzzles/index.js";
import { formatCount, plural } from "../../../src/common/format.js";
import { WorkerClient } from "../../common/worker-client.js";
import { useTask } from "../../common/hooks.js";
import { useStoredState } from "../../common/stored-state.js";
import { Button, Check, Problem } from "../../common/components.js";
import { MarkIcon, SmallBoard } from "./marks.js";
import "./tictactoe.css";
import type { Fixed, Mark, Remaining } from "./wins.js";
import type { WinsApi } from "./wins.worker.js";

const MARKS: Mark[] = ["x", "o", "empty"];
const NOTHING_FIXED: Fixed = Array<"unset">(SQUARES).fill("unset");
const StoredSquares = z.array(z.enum([...MARKS, "unset"])).check(z.length(SQUARES));
const FIRST_BOARDS = 36;

const background = new WorkerClient<WinsApi>("wins");
/** Aborting restarts the worker, which takes longer than waiting for the answer. */
const NEVER_ABORTED = new AbortController().signal;

function endingsText({ boards, games }: Endings): string {
  return `${plural(Number(boards), "board")} and ${plural(Number(games), "game")}`;
}

export function Tictactoe(): JSX.Element {
  const [fixed, setFixed] = useStoredState("bdd squares", NOTHING_FIXED, StoredSquares);
  const [inGames, setInGames] = useStoredState("bdd games", false, z.boolean());
  const { value, problem } = useTask(() => background.run((worker) => worker.remaining(fixed), NEVER_ABORTED), [fixed]);
  const latest = useRef<Remaining | undefined>(undefined);
  if (value) latest.current = value;
  const remaining = latest.current;

  const unit = inGames ? "games" : "boards";

  const choice = (square: number, mark: Mark): JSX.Element => {
    const isSet = fixed[square] === mark;
    const next = isSet ? "unset" : mark;
    const left = remaining?.after[square][next];
    const outcome = left ? `, ${isSet ? "unset:" : "leaves"} ${formatCount(left[unit])} ${unit}` : "";
    return (
      <button
        type="button"
        class={left?.boards === 0n ? "hopeless" : undefined}
        aria-pressed={isSet}
        aria-label={`Square ${square + 1} ${mark}${outcome}`}
        onClick={() => setFixed(fixed.with(square, next))}
      >
        <MarkIcon mark={mark} />
        <span>
          {isSet && "unset: "}
          {left && formatCount(left[unit])}
        </span>
      </button>
    );
  };

  return (
    <div class="columns tictactoe" aria-busy={!value && !problem}>
      <section class="card stack" aria-label="Squares">
        <h2>How can x win at move 7?</h2>
        <p class="small muted">
          Fix a square of the final board as x, o or empty (–); click again to unset it. Each number is how many {unit}{" "}
          that click would leave.
        </p>
        <p class="left" role="status">
          {remaining ? `${endingsText(remaining)} left` : "Counting…"}
        </p>
        <div class="squares">
          {fixed.map((_, square) => (
            <div class="square">{MARKS.map((mark) => choice(square, mark))}</div>
          ))}
        </div>
        <div class="row spread">
          <Check label="Show games on the squares" checked={inGames} onChange={setInGames} />
          <Button disabled={fixed.every((mark) => mark === "unset")} onClick={() => setFixed(NOTHING_FIXED)}>
            Unset all
          </Button>
        </div>
        <Problem message={problem} />
      </section>
      {remaining && <Boards list={remaining.list} />}
    </div>
  );
}

function Boards({ list }: { list: Mark[][] }): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  return (
    <section class="card stack" aria-label="Remaining boards">
      <h2>The boards that remain</h2>
      <p class="small muted">
        Each has four x, three o, a line for x and none for o. A game is an order of moves that ends on one of them,
        with no line before the last move.
      </p>
      {list.length > FIRST_BOARDS && (
        <Check
          label={`Show all ${list.length}, not only the first ${FIRST_BOARDS}`}
          checked={showsAll}
          onChange={setShowsAll}
        />
      )}
      {list.length === 0 && <p>No such board has these squares. Unset one.</p>}
      <div class="boards">
        {list.slice(0, showsAll ? undefined : FIRST_BOARDS).map((board) => (
          <SmallBoard board={board} />
        ))}
      </div>
    </section>
  );
}
