import { useEffect, useState } from "preact/hooks";
import type { Board, GameState, Move, Position, Rules } from "../../../src/mancala/internal.js";
import { prefersReducedMotion } from "../../common/hooks.js";
import { type Pit, trailOf } from "./trail.js";

const STEP_MILLISECONDS = 150;
/** A long sowing goes faster. */
const SOWING_MILLISECONDS = 1700;
/** The last stone rests a moment, so that a capture can be seen coming. */
const LANDING_MILLISECONDS = 320;
/** A board that is further behind than this skips the animation. */
const MAX_BACKLOG = 2;

export interface Sowing {
  board: Board;
  /** How many moves the board shows as complete. */
  shown: number;
  /** The pit that a stone has just dropped into. Undefined once the board has caught up. */
  dropping: Pit | undefined;
}

/** A board that follows `target` stone by stone as it goes forwards. `states[i]` is the state after `i` of `moves`. */
export function useSowing(rules: Rules, states: readonly GameState[], moves: readonly Move[], target: number): Sowing {
  const [reached, setReached] = useState({ shown: target, step: 0 });
  const behind = target - reached.shown;
  const sowing = behind > 0 && behind <= MAX_BACKLOG && !prefersReducedMotion();
  const shown = sowing ? reached.shown : target;
  const steps = sowing ? trailOf(rules, states[shown] as Position, moves[shown]).steps : [];
  const step = Math.min(reached.step, steps.length - 1);

  useEffect(() => {
    if (!sowing) return setReached({ shown, step: 0 });
    const landed = step === steps.length - 1;
    const pause = landed ? LANDING_MILLISECONDS : Math.min(STEP_MILLISECONDS, SOWING_MILLISECONDS / steps.length);
    const next = landed ? { shown: shown + 1, step: 0 } : { shown, step: step + 1 };
    const timer = setTimeout(() => setReached(next), pause / behind);
    return () => clearTimeout(timer);
  }, [sowing, shown, step]);

  return { shown, board: (sowing ? steps[step] : states[shown]).board, dropping: sowing ? steps[step].pit : undefined };
}
