/** The work that every side does, as one flat array that is passed to them in a file. */
import { Random } from "../../src/common/random.js";

export const SIZE = 2 ** 26;
export const OPERATIONS = ["insert", "find", "move", "remove"] as const;

/** What a side prints, as JSON. `seconds` and `checksums` follow OPERATIONS. */
export interface Measurement {
  seconds: number[];
  checksums: number[];
  /** Held after the inserts or after the moves, whichever is more. */
  bytes: number;
}

const DIRECTIONS = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => [dx, dy])).filter(([dx, dy]) => dx || dy);

/** For each operation in turn, an (id, x, y) for every player, each time in a fresh random order. */
export function makeWorkload(players: number): Float64Array {
  const random = new Random("board");
  const coordinate = (): number => 1 + random.below(SIZE);
  const starts = Array.from({ length: players }, () => [1 + random.below(2 ** 53 - 1), coordinate(), coordinate()]);
  const ends = starts.map(([id, x, y]) => {
    for (;;) {
      const [dx, dy] = random.pick(DIRECTIONS);
      const distance = coordinate();
      const target = [x + dx * distance, y + dy * distance];
      if (target.every((value) => value >= 1 && value <= SIZE)) return [id, ...target];
    }
  });
  const work = new Float64Array(OPERATIONS.length * players * 3);
  [starts, starts, ends, ends].forEach((rows, phase) =>
    random.shuffled(rows).forEach((row, i) => work.set(row, (phase * players + i) * 3)),
  );
  return work;
}
