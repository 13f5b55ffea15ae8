import { MAX_SIZE } from "../board/cell.js";
import { Board } from "../board/index.js";
import { Random } from "../common/random.js";
import type { Law } from "../growth/fit.js";
import { timeTrials } from "../growth/timing.js";

export const PLAYER_COUNTS = [256, 1024, 4096, 16_384, 65_536, 262_144];

export interface OperationGrowth {
  name: string;
  expected: Law;
  /** For one call, at each of PLAYER_COUNTS. */
  seconds: number[];
}

/** Player i keeps to row i, so no cell that it goes to is taken. */
class Crowd {
  readonly board = new Board(MAX_SIZE, { reporter: () => {} });

  constructor(
    readonly count: number,
    private readonly random: Random,
  ) {
    for (const id of random.shuffled(Array.from({ length: count }, (_, i) => i + 1)))
      this.board.insert(id, this.anyX(), id);
  }

  anyId(): number {
    return 1 + (this.random.uint32() % this.count);
  }

  anyX(): number {
    return 1 + (this.random.uint32() % MAX_SIZE);
  }
}

/** Each leaves the number of players as it was. */
const OPERATIONS: { name: string; expected: Law; run: (crowd: Crowd) => unknown }[] = [
  { name: "find", expected: "log n", run: (crowd) => crowd.board.find(crowd.anyId()) },
  {
    name: "moveTo",
    expected: "log n",
    run: (crowd) => {
      const id = crowd.anyId();
      return crowd.board.moveTo(id, crowd.anyX(), id);
    },
  },
  {
    name: "remove + insert",
    expected: "log n",
    run: (crowd) => {
      const id = crowd.anyId();
      crowd.board.remove(id);
      return crowd.board.insert(id, crowd.anyX(), id);
    },
  },
  {
    name: "list by ID",
    expected: "n",
    run: (crowd) => {
      let sum = 0;
      for (const player of crowd.board.byID()) sum += player.x;
      return sum;
    },
  },
];

export function measureBoard(seed: number): OperationGrowth[] {
  const random = new Random(seed, "board growth");
  const crowds = PLAYER_COUNTS.map((count) => new Crowd(count, random));
  return OPERATIONS.map(({ name, expected, run }) => {
    // Other work on the machine can only add to a time.
    const seconds = timeTrials(crowds.map((input) => ({ run, input }))).map(({ samples }) => Math.min(...samples));
    return { name, expected, seconds };
  });
}
