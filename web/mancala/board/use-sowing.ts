import { useEffect, useMemo, useState } from "preact/hooks";
import {
  type Board,
  type GameState,
  type Move,
  type Position,
  type Rules,
  sum,
} from "../../../src/mancala/internal.js";
import { prefersReducedMotion } from "../../common/hooks.js";
import { type Pit, type Step, stepsOf } from "./trail.js";

const STEP_MILLISECONDS = 150;
/** A long lap goes faster, and so does a move of many laps. */
const LAP_MILLISECONDS = 1700;
const MOVE_MILLISECONDS = 9000;
/** The last stone of a lap rests a moment, so that a capture or the next lap can be seen coming. */
const LANDING_MILLISECONDS = 320;
/** A board that is further behind than this skips the animation. */
const MAX_BACKLOG = 2;

export interface Sowing {
  board: Board;
  /** How many moves the board shows as complete. */
  shown: number;
  /** The pit that a stone has just dropped into. Undefined once the board has caught up. */
  dropping: Pit | undefined;
  /** While a move of several laps is sown: the bowl that this lap came from, and the sign to put on it. */
  lap: { origin: Pit; sign: string } | undefined;
}

type Frame = Step & Pick<Sowing, "lap"> & { milliseconds: number };

function framesOf(laps: Step[][]): Frame[] {
  const frames = laps.flatMap((steps, index) =>
    steps.map((step) => ({
      ...step,
      lap: laps.length > 1 ? { origin: steps[0].pit, sign: `Lap ${index + 1}` } : undefined,
      milliseconds:
        step === steps.at(-1) ? LANDING_MILLISECONDS : Math.min(STEP_MILLISECONDS, LAP_MILLISECONDS / steps.length),
    })),
  );
  const scale = Math.min(1, MOVE_MILLISECONDS / sum(frames.map(({ milliseconds }) => milliseconds)));
  return frames.map((frame) => ({ ...frame, milliseconds: scale * frame.milliseconds }));
}

/** A board that follows `target` stone by stone as it goes forwards. `states[i]` is the state after `i` of `moves`. */
export function useSowing(rules: Rules, states: readonly GameState[], moves: readonly Move[], target: number): Sowing {
  const [reached, setReached] = useState({ shown: target, step: 0 });
  const behind = target - reached.shown;
  const sowing = behind > 0 && behind <= MAX_BACKLOG && !prefersReducedMotion();
  const shown = sowing ? reached.shown : target;
  const frames = useMemo(
    () => (sowing ? framesOf(stepsOf(rules, states[shown] as Position, moves[shown])) : []),
    [sowing, rules, states[shown], moves[shown]],
  );
  const step = Math.min(reached.step, frames.length - 1);

  useEffect(() => {
    if (!sowing) return setReached({ shown, step: 0 });
    const next = step === frames.length - 1 ? { shown: shown + 1, step: 0 } : { shown, step: step + 1 };
    const timer = setTimeout(() => setReached(next), frames[step].milliseconds / behind);
    return () => clearTimeout(timer);
  }, [sowing, shown, step]);

  const frame = sowing ? frames[step] : undefined;
  return { shown, board: (frame ?? states[shown]).board, dropping: frame?.pit, lap: frame?.lap };
}
