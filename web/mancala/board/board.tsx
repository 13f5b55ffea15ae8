/** A Mancala board, for playing and for watching. It fills the width that it is given. */
import type { ComponentChildren, JSX } from "preact";
import { plural } from "../../../src/common/format.js";
import { type Board, BOWL_LETTERS, bowlsOf, opponent, type Player } from "../../../src/mancala/internal.js";
import { type Score, shortScore, spokenScore } from "../words.js";
import "./board.css";
import { Pebbles } from "./pebbles.js";
import type { Pit } from "./trail.js";

/** With more in a row, a phone has no room for a bowl's letter beside its count. */
const ROOMY_BOWLS = 8;

export interface Look {
  /** Any of `sown`, `landing`, `dropping`, `chosen`, `best` and `origin`, which board.css draws. */
  marks?: string[];
  /** A sign drawn over the pit, in place of its score. */
  sign?: ComponentChildren;
  score?: Score;
  /** Takes the place of the count, on a board that is being set up. */
  field?: JSX.Element;
}

export interface BowlControls {
  /** Whose bowls are buttons. They stay so between turns, to keep the focus. */
  owners: readonly Player[];
  playable: (pit: Pit) => boolean;
  onChoose: (pit: Pit, event: MouseEvent) => void;
  /** The pointer or the keyboard's focus has come to the pit, or has left it. */
  onPoint: (pit: Pit) => void;
  onLeave: (pit: Pit) => void;
}

export interface BoardProps {
  board: Board;
  names: readonly [string, string];
  /** Null once the game is over. */
  toMove: Player | null;
  /** Whose row is at the bottom. The list notation has player 1's there. */
  near?: Player;
  lookOf?: (pit: Pit) => Look;
  controls?: BowlControls;
}

export function MancalaBoard({ board, names, toMove, near = 1, lookOf, controls }: BoardProps): JSX.Element {
  const sideOf = (owner: Player): JSX.Element => {
    const bowls = bowlsOf(board, owner).map((stones, bowl) => {
      const pit: Pit = `${owner}${BOWL_LETTERS[bowl]}`;
      const own = controls?.owners.includes(owner) ? controls : undefined;
      return <Bowl key={pit} pit={pit} stones={stones} seed={bowl + 13 * owner} look={lookOf?.(pit)} controls={own} />;
    });
    const look: Look = lookOf?.(`${owner}store`) ?? {};
    const store = (
      <PlainPit kind="store" label={`Store, ${plural(board[owner], "stone")}`} look={look}>
        <Hollow stones={board[owner]} seed={owner} look={look} long />
        {look.field ?? <span class="count">{board[owner]}</span>}
      </PlainPit>
    );
    // The pits come in the order in which the screen is read, so that typing from the top left passes through them all.
    return (
      <div class={`side ${owner === near ? "near" : "far"} player-${owner}`} role="group" aria-label={names[owner]}>
        <p class={toMove === owner ? "owner to-move" : "owner"}>
          <bdi>{names[owner]}</bdi>
          {toMove === owner && <span class="visually-hidden"> to move</span>}
        </p>
        {owner !== near && store}
        <div class="bowls">{owner === near ? bowls.reverse() : bowls}</div>
        {owner === near && store}
      </div>
    );
  };
  const rowLength = board[2][0].length;
  return (
    <div class="mancala-frame">
      <div class={rowLength > ROOMY_BOWLS ? "mancala-board crowded" : "mancala-board"} style={{ "--bowls": rowLength }}>
        {sideOf(opponent(near))}
        {sideOf(near)}
      </div>
    </div>
  );
}

function classesOf(kind: string, look: Look | undefined): string {
  return ["pit", kind, ...(look?.marks ?? [])].join(" ");
}

/** A pit that is no button. It is a picture, or else the label of its field, so that a touch anywhere on it goes there. */
function PlainPit(props: {
  kind: string;
  label: string;
  look: Look | undefined;
  children: ComponentChildren;
}): JSX.Element {
  const { kind, label, look, children } = props;
  if (look?.field) return <label class={classesOf(kind, look)}>{children}</label>;
  return (
    <div class={classesOf(kind, look)} role="img" aria-label={label}>
      {children}
    </div>
  );
}

function Hollow(props: { stones: number; seed: number; look: Look | undefined; long?: boolean }): JSX.Element {
  const { sign, score } = props.look ?? {};
  return (
    <span class="hollow">
      <Pebbles count={props.stones} seed={props.seed} long={props.long} />
      {sign ? (
        <span class="tag">{sign}</span>
      ) : (
        score && <span class={score.exact ? "tag" : "tag estimate"} data-score={shortScore(score)} />
      )}
    </span>
  );
}

interface BowlProps {
  pit: Pit;
  stones: number;
  seed: number;
  look: Look | undefined;
  controls: BowlControls | undefined;
}

function Bowl({ pit, stones, seed, look, controls }: BowlProps): JSX.Element {
  const letter = pit.slice(1);
  const label = `Bowl ${letter}, ${plural(stones, "stone")}${look?.score ? `, scores ${spokenScore(look.score)}` : ""}`;
  const contents = (
    <>
      <Hollow stones={stones} seed={seed} look={look} />
      {look?.field ?? (
        <span class="count" data-letter={letter}>
          {stones}
        </span>
      )}
    </>
  );
  if (!controls) {
    return (
      <PlainPit kind="bowl" label={label} look={look}>
        {contents}
      </PlainPit>
    );
  }
  const playable = controls.playable(pit);
  const point = (): void => controls.onPoint(pit);
  const leave = (): void => controls.onLeave(pit);
  return (
    <button
      class={classesOf("bowl", look)}
      aria-label={label}
      type="button"
      data-pit={pit}
      aria-disabled={!playable}
      aria-pressed={look?.marks?.includes("chosen") ?? false}
      onClick={(event) => playable && controls.onChoose(pit, event)}
      onPointerEnter={point}
      onPointerLeave={leave}
      onFocus={({ currentTarget }) => currentTarget.matches(":focus-visible") && point()}
      onBlur={leave}
    >
      {contents}
    </button>
  );
}
