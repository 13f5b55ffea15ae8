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
import type { Sowing } from "./board/use-sowing.js";
import { DIRECTION_NAMES, spokenScore, Turn } from "./words.js";

interface TableProps extends Pick<BoardProps, "board" | "names" | "toMove">, Pick<Sowing, "dropping" | "lap"> {
  rules: Rules;
  near: Player;
  people: readonly Player[];
  /** Undefined unless a person may move now. */
  position: Position | undefined;
  /** Whose pits are called yours. It is the mover unless given. */
  you: Player | undefined;
  /** Where the last move came from. */
  origin: Pit | undefined;
  scores: ScoredMove[] | undefined;
  /** `request` is a new object at each press of Hint. The move may change as estimates give way to exact scores. */
  hint: { move: Move; request: object } | undefined;
  onHint: () => void;
  onMove: (move: Move) => void;
}

export function Table(props: TableProps): JSX.Element {
  const { rules, near, people, position, you, dropping, lap, origin, scores, onMove } = props;
  const hint = props.hint?.move;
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
  const lastHint = useRef(props.hint);
  useLayoutEffect(() => {
    const earlier = lastHint.current;
    lastHint.current = props.hint;
    if (!hint || !position) return;
    // A better hint does not take over from a user who has turned to another bowl.
    if (earlier?.request === props.hint?.request && earlier?.move[0] !== chosen?.[1]) return;
    setChoice({ pit: `${position.player}${hint[0]}`, position });
    // Whoever asked by keyboard, and has not gone elsewhere, can play the hint with Enter.
    if (document.querySelector(":is(.hint, .table) :focus-visible")) focus(`[data-direction="${hint[1]}"]`);
  }, [props.hint?.request, hint && formatMove(hint)]);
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
      origin: pit === (lap?.origin ?? origin) && trails.length === 0,
      best: best !== undefined && best.score === scores?.[0].score && best.exact === scores[0].exact,
      sown: trails.length === 1 && trails[0].sown.includes(pit),
      chosen: pit === chosen,
      landing: arrivals.length > 0,
      dropping: pit === dropping,
    };
    return {
      marks: Object.entries(marks).flatMap(([mark, applies]) => (applies ? [mark] : [])),
      sign:
        pit === lap?.origin
          ? lap.sign
          : marks.landing && arrivals.map(({ direction }) => <Turn direction={direction} />),
      score: best,
    };
  };

  const onKeyDown = ({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent): void => {
    if (key.toLowerCase() === "h" && !ctrlKey && !metaKey && !altKey) props.onHint();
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
    <div class="table stack" ref={root} onKeyDown={onKeyDown}>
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
          const score = move && scores?.find((scored) => formatMove(scored.move) === formatMove(move));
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
                {move && position ? consequence(rules, position, move, you) : position && "Pick a bowl first"}
                {score && ` (${spokenScore(score)})`}
              </span>
            </button>
          );
        })}
      </div>
    </div>
  );
}

function consequence(rules: Rules, position: Position, move: Move, you = position.player): string {
  const { landing, captured, laps } = trailOf(rules, position, move);
  const { player } = applyMove(rules, position, move);
  const whose = Number(landing[0]) === you ? "your" : "their";
  const effects = [
    captured > 0 && `captures ${captured}`,
    player === position.player && (player === you ? "move again" : "they move again"),
    player === null && "ends the game",
  ];
  const place = landing.endsWith("store") ? "store" : `bowl ${landing[1]}`;
  return [`Lands in ${whose} ${place}${laps > 1 ? ` after ${laps} laps` : ""}`, ...effects.filter(Boolean)].join(", ");
}
