/** Where the stones of one move go, for previews and animation. The result itself always comes from the rules' `applyMove`. */
import {
  type Board,
  BOWL_LETTERS,
  captures,
  checkMove,
  facingPit,
  fromRing,
  lap,
  type Move,
  opponent,
  ownBowlPit,
  type Player,
  type Position,
  type Rules,
  sow,
  toRing,
} from "../../../src/mancala/internal.js";

/** An owner and a bowl's letter or `store`, as in `0c` and `1store`. */
export type Pit = `${Player}${string}`;

/** A bowl of a thousand stones is not shown one by one. */
const MAX_STEPS = 48;

export interface Trail {
  origin: Pit;
  /** The pits that get a stone, each once, and the one that gets the last. */
  sown: Pit[];
  landing: Pit;
  /** The stones that the capture takes, the last one included; 0 without one. */
  captured: number;
  /** The board once the stones are lifted, and after each of the last drops. */
  steps: { board: Board; pit: Pit }[];
}

export function trailOf(rules: Rules, { board, player }: Position, move: Move): Trail {
  const [bowl, direction] = checkMove(rules, move);
  const pitAt = (index: number): Pit => {
    const [owner, place] = index <= rules.bowls ? [player, index] : [opponent(player), index - rules.bowls - 1];
    return `${owner}${place === rules.bowls ? "store" : BOWL_LETTERS[rules.bowls - 1 - place]}`;
  };
  const [lifted, origin, pits] = [toRing(board, player), ownBowlPit(rules, bowl), lap(rules, bowl, direction)];
  const stones = lifted[origin];
  lifted[origin] = 0;

  const steps = [{ board: fromRing(rules, lifted, player), pit: pitAt(origin) }];
  let [ring, last] = [lifted, origin];
  for (let dropped = Math.max(1, stones - MAX_STEPS); dropped <= stones; dropped++) {
    ring = [...lifted];
    last = sow(ring, pits, dropped);
    steps.push({ board: fromRing(rules, ring, player), pit: pitAt(last) });
  }
  const captured = captures(rules, ring, last) ? 1 + ring[facingPit(rules, last)] : 0;
  return { origin: pitAt(origin), sown: pits.slice(0, stones).map(pitAt), landing: pitAt(last), captured, steps };
}
