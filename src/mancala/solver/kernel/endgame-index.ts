/**
 * The endgame table has a line for each row of the waiting player, and in it a byte for each row of the mover.
 * Filling it never touches a board: these maps say what a move does to a row's rank.
 */
import { CLEARED, ENDGAME, ENDGAME_STONES, LINES, RAISED, ROWS, STACKS } from "./layout";
import { Row } from "./rows";

export class Endgame {
  @inline static row(rank: u32): usize {
    return load<u32>(ROWS) + (rank << 4);
  }

  @inline static line(waiter: u32): usize {
    return load<u32>(load<u32>(LINES) + (waiter << 2));
  }

  @inline static rowCount(): u32 {
    return Row.firstRank(load<i32>(ENDGAME_STONES) + 1);
  }

  /** A word for each row: its rank with the lane emptied, shifted left by 8, and the stones that were there. */
  @inline static cleared(lane: i32): usize {
    return load<u32>(CLEARED) + ((lane * Endgame.rowCount()) << 2);
  }

  /** A word for each row: its rank after the other player has sown that many stones into it. */
  @inline static raised(stones: i32): usize {
    return load<u32>(stones << 2, RAISED);
  }
}

/** All that a search needs besides the table itself. */
export function placeLines(): void {
  const most = load<i32>(ENDGAME_STONES);
  let line = load<u32>(ENDGAME);
  for (let stones = 0; stones <= most; stones++) {
    for (let rank = Row.firstRank(stones); rank < Row.firstRank(stones + 1); rank++) {
      store<u32>(load<u32>(LINES) + (rank << 2), line);
      line += Row.firstRank(most - stones + 1);
    }
  }
}

export function mapRows(): void {
  const spare: usize = STACKS;
  const most = load<i32>(ENDGAME_STONES);
  const bowls = Row.bowls();
  v128.store(spare, i8x16.splat(0));
  listRows(spare, 0, most);
  for (let lane = 0; lane < bowls; lane++) {
    for (let rank: u32 = 0; rank < Endgame.rowCount(); rank++) {
      v128.store(spare, v128.load(Endgame.row(rank)));
      const stones = <u32>load<u8>(spare + lane);
      store<u8>(spare + lane, 0);
      store<u32>(Endgame.cleared(lane) + (rank << 2), (Row.rank(spare) << 8) | stones);
    }
  }
  const added = spare + 16;
  v128.store(added, i8x16.splat(0));
  let next = Endgame.cleared(bowls);
  for (let stones = 0; stones <= most; stones++) {
    store<u32>(stones << 2, next, RAISED);
    for (let rank: u32 = 0; rank < Row.firstRank(most - stones + 1); rank++, next += 4) {
      v128.store(spare, i8x16.add(v128.load(Endgame.row(rank)), v128.load(added)));
      store<u32>(next, Row.rank(spare));
    }
    store<u8>(added + (stones % bowls), stones / bowls + 1);
  }
}

function listRows(row: usize, lane: i32, most: i32): void {
  if (lane == Row.bowls()) {
    v128.store(Endgame.row(Row.rank(row)), v128.load(row));
    return;
  }
  for (let stones = 0; stones <= most; stones++) {
    store<u8>(row + lane, stones);
    listRows(row, lane + 1, most - stones);
  }
}
