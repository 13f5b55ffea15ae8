/** Where the stones of one move go, for previews and animation. The result itself always comes from the rules' `applyMove`. */
import {
  type Board,
  BOWL_LETTERS,
  captures,
  checkMove,
  facingPit,
  fromRing,
  type Move,
  opponent,
  ownBowlPit,
  type Player,
  type Position,
  type Rules,
  sow,
  sowMove,
  toRing,
} from "../../../src/mancala/internal.js";

/** An owner and a bowl's letter or `store`, as in `0c` and `1store`. */
export type Pit = `${Player}${string}`;

/** A bowl of a thousand stones is not shown one by one, and nor is a move of a hundred laps. */
const MAX_DROPS_IN_A_LAP = 48;
const MAX_DROPS_IN_A_MOVE = 400;

export interface Trail {
  /** The pits that get a stone, each once, and the one that gets the last. */
  sown: Pit[];
  landing: Pit;
  /** The stones that the capture takes, the last one included; 0 without one. */
  captured: number;
  /** How many bowls are lifted and sown. Only relay sowing has more than one. */
  laps: number;
}

export interface Step {
  board: Board;
  /** The pit that has just been lifted, or has just had a stone. */
  pit: Pit;
}

/** One lifted bowl: the ring before it is lifted, its place there, and the places that its stones pass. */
interface Lap {
  ring: number[];
  origin: number;
  pits: readonly number[];
}

function sowInLaps(
  rules: Rules,
  { board, player }: Position,
  move: Move,
): { laps: Lap[]; ring: number[]; last: number } {
  const [bowl, direction] = checkMove(rules, move);
  const ring = toRing(board, player);
  const laps: Lap[] = [];
  const last = sowMove(rules, ring, ownBowlPit(rules, bowl), direction, (origin, pits) =>
    laps.push({ ring: [...ring], origin, pits }),
  );
  return { laps, ring, last };
}

function pitAt({ bowls }: Rules, mover: Player, index: number): Pit {
  const [owner, place] = index <= bowls ? [mover, index] : [opponent(mover), index - bowls - 1];
  return `${owner}${place === bowls ? "store" : BOWL_LETTERS[bowls - 1 - place]}`;
}

export function trailOf(rules: Rules, position: Position, move: Move): Trail {
  const { laps, ring, last } = sowInLaps(rules, position, move);
  const sown = new Set(laps.flatMap((lap) => lap.pits.slice(0, lap.ring[lap.origin])));
  return {
    sown: [...sown].map((index) => pitAt(rules, position.player, index)),
    landing: pitAt(rules, position.player, last),
    captured: captures(rules, ring, last) ? 1 + ring[facingPit(rules, last)] : 0,
    laps: laps.length,
  };
}

/** For each lap, the board once its stones are lifted, and after each of its last drops. */
export function stepsOf(rules: Rules, position: Position, move: Move): Step[][] {
  const { player } = position;
  const { laps } = sowInLaps(rules, position, move);
  const shownDrops = Math.min(MAX_DROPS_IN_A_LAP, Math.ceil(MAX_DROPS_IN_A_MOVE / laps.length));
  return laps.map(({ ring, origin, pits }) => {
    const stones = ring[origin];
    const lifted = ring.with(origin, 0);
    const steps = [{ board: fromRing(rules, lifted, player), pit: pitAt(rules, player, origin) }];
    for (let dropped = Math.max(1, stones - shownDrops + 1); dropped <= stones; dropped++) {
      const sown = [...lifted];
      const last = sow(sown, pits, dropped);
      steps.push({ board: fromRing(rules, sown, player), pit: pitAt(rules, player, last) });
    }
    return steps;
  });
}
