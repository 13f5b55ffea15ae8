/** A ring of pits, in the style of the Mancala board. */
import type { JSX } from "preact";
import { opponentOf, type Player, type RingDrawing } from "../../../src/games/internal.js";
import { Scroller } from "../../common/components.js";
import "../../mancala/board/board.css";
import { Pebbles } from "../../mancala/board/pebbles.js";
import { signed } from "../../mancala/words.js";
import type { BoardProps } from "./board-props.js";

export function RingBoard({ drawing, before, names, toMove, scores, near = 0 }: BoardProps<RingDrawing>): JSX.Element {
  const { pits, stores, labels } = drawing;
  const rowLength = pits[0].length;
  const showSide = (owner: Player): JSX.Element => {
    const row = pits[owner].map((count, index) => (
      <Pit
        name={`Pit ${labels?.[index] ?? index + 1}`}
        label={labels?.[index]}
        count={count}
        before={before?.pits[owner][index]}
        seed={index + rowLength * owner}
      />
    ));
    return (
      <div class={`side ${owner === near ? "near" : "far"} player-${owner}`} role="group" aria-label={names[owner]}>
        <p class={toMove === owner ? "owner to-move" : "owner"}>
          <bdi>{names[owner]}</bdi>
          {scores && scores[owner] !== stores?.[owner] && ` · score ${scores[owner]}`}
          {toMove === owner && <span class="visually-hidden"> to move</span>}
        </p>
        <div class="bowls">{owner === near ? row : row.reverse()}</div>
        {stores && <Pit name="Store" count={stores[owner]} before={before?.stores?.[owner]} seed={owner} isStore />}
      </div>
    );
  };
  return (
    <Scroller label="Board">
      <div class="mancala-frame ring-board" style={{ "--bowls": rowLength }}>
        <div class={stores ? "mancala-board" : "mancala-board no-stores"}>
          {showSide(opponentOf(near))}
          {showSide(near)}
        </div>
      </div>
    </Scroller>
  );
}

interface PitProps {
  /** For a screen reader. */
  name: string;
  label?: string;
  count: number;
  before: number | undefined;
  seed: number;
  isStore?: boolean;
}

function Pit({ name, label, count, before = count, seed, isStore }: PitProps): JSX.Element {
  const gain = count - before;
  const classes = ["pit", isStore && "store", gain > 0 && "sown", gain < 0 && "origin"];
  const description = `${name}: ${count}${gain === 0 ? "" : `, was ${before}`}`;
  return (
    <div class={classes.filter(Boolean).join(" ")} role="img" aria-label={description}>
      <span class="hollow">
        <Pebbles count={count} seed={seed} long={isStore} />
        {gain !== 0 && <span class="tag" data-score={signed(gain, Number.isInteger(gain) ? 0 : 1)} />}
      </span>
      <span class="count">
        {label && <bdi title={label}>{label}</bdi>}
        {count}
      </span>
    </div>
  );
}
