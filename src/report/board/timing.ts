import { MAX_SIZE } from "../../board/defaults.js";
import { Board } from "../../board/index.js";
import { Random } from "../../common/random.js";
import type { Law } from "../../growth/index.js";
import { Stopwatch, timeTrials } from "../../growth/timing/internal.js";

export const PLAYER_COUNTS = [256, 1024, 4096, 16_384, 65_536, 262_144];

export interface OperationGrowth {
  name: string;
  expected: Law;
  /** For one call, at each of PLAYER_COUNTS. */
  seconds: number[];
}

/** Player i keeps to row i, so no cell that it goes to is taken. */
class FilledBoard {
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
const OPERATIONS: { name: string; expected: Law; run: (filled: FilledBoard) => unknown }[] = [
  { name: "find", expected: "log n", run: (filled) => filled.board.find(filled.anyId()) },
  {
    name: "moveTo",
    expected: "log n",
    run: (filled) => {
      const id = filled.anyId();
      return filled.board.moveTo(id, filled.anyX(), id);
    },
  },
  {
    name: "remove + insert",
    expected: "log n",
    run: (filled) => {
      const id = filled.anyId();
      filled.board.remove(id);
      return filled.board.insert(id, filled.anyX(), id);
    },
  },
  {
    name: "list by ID",
    expected: "n",
    run: (filled) => {
      let sum = 0;
      for (const player of filled.board.byID()) sum += player.x;
      return sum;
    },
  },
];

export function measureBoard(seed: number): OperationGrowth[] {
  const random = new Random(seed, "board growth");
  const boards = PLAYER_COUNTS.map((count) => new FilledBoard(count, random));
  const stopwatch = new Stopwatch();
  return OPERATIONS.map(({ name, expected, run }) => {
    // Other work on the machine can only add to a time.
    const seconds = timeTrials(
      boards.map((input) => ({ run, input })),
      stopwatch,
    ).map(({ samples }) => Math.min(...samples));
    return { name, expected, seconds };
  });
}
