/** The board in play: choosing a bowl and a direction, with a preview of where the stones would go. */
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import {
  applyMove,
  BOWL_LETTERS,
  bowlsOf,
  type Direction,
  directionsOf,
  formatMove,
  type Move,
  opponent,
  type Player,
  type Position,
  type Rules,
  type ScoredMove,
} from "../../src/mancala/internal.js";
import { type BoardProps, type BowlControls, type Look, MancalaBoard } from "./board/board.js";
import { type Pit, trailOf } from "./board/trail.js";
import { DIRECTION_NAMES, signed, Turn } from "./words.js";

interface TableProps extends Pick<BoardProps, "board" | "names" | "toMove"> {
  rules: Rules;
  near: Player;
  people: readonly Player[];
  /** Undefined unless a person may move now. */
  position: Position | undefined;
  dropping: Pit | undefined;
  /** Where the last move came from. */
  origin: Pit | undefined;
  scores: ScoredMove[] | undefined;
  hint: Move | undefined;
  onMove: (move: Move) => void;
}

export function Table(props: TableProps): JSX.Element {
  const { rules, near, people, position, dropping, origin, scores, hint, onMove } = props;
  const [choice, setChoice] = useState<{ pit: Pit; position: Position }>();
  const [pointed, setPointed] = useState<Pit>();
  const [aimed, setAimed] = useState<Direction>();
  const root = useRef<HTMLDivElement>(null);
  const focus = (selector: string): void =>
    root.current?.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true });

  const playable = (pit: Pit): boolean =>
    position?.player === Number(pit[0]) && bowlsOf(position.board, position.player)[BOWL_LETTERS.indexOf(pit[1])] > 0;
  const chosen = position && choice?.position === position ? choice.pit : undefined;
  const previewed = pointed && playable(pointed) ? pointed : chosen;
  const directions = directionsOf(rules);
  useLayoutEffect(() => {
    if (hint && position) setChoice({ pit: `${position.player}${hint[0]}`, position });
  }, [hint]);
  // When two people share a keyboard, the focus crosses to the row whose turn it is.
  useLayoutEffect(() => {
    const waiting = position && `[data-pit^="${opponent(position.player)}"]:focus-visible`;
    if (waiting && root.current?.querySelector(waiting)) focus('[data-pit][aria-disabled="false"]');
  }, [position]);

  const play = (pit: Pit, direction: Direction): void => {
    focus(`[data-pit="${pit}"]`);
    setChoice(undefined);
    setAimed(undefined);
    onMove([pit[1], direction]);
  };
  const controls: BowlControls = {
    owners: people,
    playable,
    onPoint: setPointed,
    onLeave: (pit) => setPointed((current) => (current === pit ? undefined : current)),
    onChoose: (pit, event) => {
      // A finger cannot hover, so its first touch only shows where the stones would go.
      const previewSeen = pit === chosen || (event as PointerEvent).pointerType !== "touch";
      if (directions.length === 1 && previewSeen) return play(pit, "l");
      setChoice({ pit, position: position as Position });
      const byKeyboard = event.detail === 0;
      if (byKeyboard) focus(`[data-direction="${hint?.[0] === pit[1] ? hint[1] : "l"}"]`);
    },
  };

  const trails = directions.flatMap((direction) => {
    const shown = position && previewed && (!aimed || !chosen || aimed === direction);
    return shown ? [{ direction, ...trailOf(rules, position, [previewed[1], direction]) }] : [];
  });
  const lookOf = (pit: Pit): Look => {
    const arrivals = trails.filter(({ landing }) => landing === pit);
    const best = playable(pit) && pit.length === 2 ? scores?.find(({ move }) => move[0] === pit[1]) : undefined;
    const marks = {
      origin: pit === origin && trails.length === 0,
      sown: trails.length === 1 && trails[0].sown.includes(pit),
      chosen: pit === chosen,
      landing: arrivals.length > 0,
      dropping: pit === dropping,
    };
    return {
      marks: Object.entries(marks).flatMap(([mark, applies]) => (applies ? [mark] : [])),
      sign: marks.landing && arrivals.map(({ direction }) => <Turn direction={direction} />),
      score: best && signed(best.score, 0),
    };
  };

  const onKeyDown = ({ key, target }: KeyboardEvent): void => {
    if (key === "Escape" && chosen) {
      focus(`[data-pit="${chosen}"]`);
      setChoice(undefined);
    }
    const { previousElementSibling, nextElementSibling } = target as HTMLElement;
    const neighbour = { ArrowLeft: previousElementSibling, ArrowRight: nextElementSibling }[key];
    if (neighbour instanceof HTMLButtonElement) neighbour.focus();
  };

  // Each button lies on the side that the stones set off to.
  const laidOut = (props.toMove ?? near) === near ? directions.toReversed() : directions;
  return (
    <div class="stack" ref={root} onKeyDown={onKeyDown}>
      <MancalaBoard
        board={props.board}
        names={props.names}
        toMove={props.toMove}
        near={near}
        lookOf={lookOf}
        controls={controls}
      />
      <div class="directions" hidden={props.toMove === null}>
        {laidOut.map((direction) => {
          const pit = chosen ?? previewed;
          const move: Move | undefined = pit && [pit[1], direction];
          const score = move && scores?.find((scored) => formatMove(scored.move) === formatMove(move))?.score;
          const hinted = move && hint && formatMove(hint) === formatMove(move);
          return (
            <button
              key={direction}
              type="button"
              class={chosen ? "button direction primary" : "button direction"}
              data-direction={direction}
              aria-disabled={!chosen}
              onClick={() => chosen && play(chosen, direction)}
              onPointerEnter={() => setAimed(direction)}
              onPointerLeave={() => setAimed(undefined)}
              onFocus={() => setAimed(direction)}
              onBlur={() => setAimed(undefined)}
            >
              <strong>
                <Turn direction={direction} /> {DIRECTION_NAMES[direction]}
                {hinted && <span class="badge marked">hint</span>}
              </strong>
              <span class="small">
                {move && position ? consequence(rules, position, move) : position && "Pick a bowl first"}
                {score !== undefined && ` (${signed(score)})`}
              </span>
            </button>
          );
        })}
      </div>
    </div>
  );
}

function consequence(rules: Rules, position: Position, move: Move): string {
  const { landing, captured } = trailOf(rules, position, move);
  const { player } = applyMove(rules, position, move);
  const whose = Number(landing[0]) === position.player ? "your" : "their";
  const effects = [
    captured > 0 && `captures ${captured}`,
    player === position.player && "move again",
    player === null && "ends the game",
  ];
  const place = landing.endsWith("store") ? "store" : `bowl ${landing[1]}`;
  return [`Lands in ${whose} ${place}`, ...effects.filter(Boolean)].join(", ");
}
