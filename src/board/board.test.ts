import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { Random } from "../common/random.js";
import { Board, InputError } from "./index.js";

function recordingBoard(size, blocking = false) {
  const lines = [];
  return { board: new Board(size, { blocking, reporter: (line) => lines.push(line) }), lines };
}

/** The rules by brute force. Each method says whether it succeeded. */
function plainModel(size, blocking) {
  const players = new Map();
  const taken = (x, y) => [...players.values()].some((player) => player.x === x && player.y === y);
  const free = (x, y) => x >= 1 && y >= 1 && x <= size && y <= size && !taken(x, y);
  return {
    players,
    insert: (id, x, y) => id > 0 && !players.has(id) && free(x, y) && !!players.set(id, { id, x, y }),
    find: (id) => players.has(id),
    remove: (id) => players.delete(id),
    moveTo(id, x, y) {
      const from = players.get(id);
      if (!from || !free(x, y)) return false;
      const [dx, dy] = [x - from.x, y - from.y];
      if (dx && dy && Math.abs(dx) !== Math.abs(dy)) return false;
      for (let step = 1; blocking && step < Math.max(Math.abs(dx), Math.abs(dy)); step++) {
        if (taken(from.x + step * Math.sign(dx), from.y + step * Math.sign(dy))) return false;
      }
      return !!players.set(id, { id, x, y });
    },
  };
}

describe("a board", () => {
  test("agrees with a plain model", () => {
    const property = fc.property(fc.integer({ min: 1, max: 24 }), fc.boolean(), fc.nat(), (size, blocking, seed) => {
      const random = new Random(seed);
      const { board, lines } = recordingBoard(size, blocking);
      const model = plainModel(size, blocking);
      for (let step = 0; step < 1500; step++) {
        const method = random.pick(["insert", "insert", "moveTo", "moveTo", "moveTo", "find", "remove"]);
        const args = [random.below(size * size + 2), random.below(size + 2), random.below(size + 2)];
        const ok = model[method](...args);
        const result = board[method](...args);
        if (method === "remove") expect(result).toBe(+ok);
        else expect(result && result.player).toEqual(ok ? model.players.get(args[0]) : null);
        expect(lines.splice(0).length).toBe(+(!ok && (method === "insert" || method === "moveTo")));
      }
      const players = [...model.players.values()];
      expect(board.count).toBe(players.length);
      expect([...board.byID()]).toEqual(players.toSorted((a, b) => a.id - b.id));
      expect([...board.byCoordinate()]).toEqual(players.toSorted((a, b) => a.x - b.x || a.y - b.y));
    });
    fc.assert(property, { numRuns: 30 });
  });

  test.each([
    ["insert", 0, 5, 5, "cannot insert player 0: an ID is a whole number"],
    ["insert", 2 ** 53, 5, 5, "cannot insert that player: an ID is a whole number"],
    ["insert", 1, 5, 5, "that ID is taken"],
    ["insert", 3, 2, 2, "(2, 2) is taken by player 2"],
    ["insert", 3, 1.5, 2, "out of bounds"],
    ["insert", 3, 2, NaN, "out of bounds"],
    ["moveTo", 3, 5, 5, "no player has that ID"],
    ["moveTo", 1, 9, 1, "out of bounds"],
    ["moveTo", 1, 1, 1, "already at (1, 1)"],
    ["moveTo", 1, 2, 3, "not on a row, column or diagonal"],
    ["moveTo", 1, 2, 2, "taken by player 2"],
    ["moveTo", 1, 3, 3, "player 2 blocks the way"],
  ])("refuses %s(%d, %d, %d), saying why", (method, id, x, y, cause) => {
    const { board, lines } = recordingBoard(8, true);
    board.insert(1, 1, 1);
    board.insert(2, 2, 2);
    expect(board[method](id, x, y)).toBeNull();
    board.printByID();
    expect(lines).toEqual([expect.stringContaining(cause), "player 1 at (1, 1)", "player 2 at (2, 2)"]);
  });

  test("is exact at the largest size and ID", () => {
    const [m, id] = [2 ** 26, 2 ** 53 - 1];
    const { board } = recordingBoard(m, true);
    board.insert(id, m, m);
    board.insert(id - 1, m - 1, m - 1);
    expect(board.moveTo(id, 1, 1)).toBeNull();
    expect(board.moveTo(id, m, 1).player).toEqual({ id, x: m, y: 1 });
    board.insert(1, m - 1, 2);
    expect(board.moveTo(id, 1, m)).toBeNull();
    board.remove(1);
    expect(board.moveTo(id, 1, m).player).toEqual({ id, x: 1, y: m });
  });

  test.each([0, 1.5, NaN, 2 ** 26 + 1])("cannot have size %d", (size) => {
    expect(() => new Board(size)).toThrow(InputError);
  });

  test("reports to the console unless told otherwise", () => {
    const error = vi.spyOn(console, "error").mockImplementation(() => {});
    new Board(2).insert(1, 3, 3);
    expect(error).toHaveBeenCalledOnce();
    error.mockRestore();
  });
});

describe("an iterator", () => {
  test("follows its player through any change, and steps either way in either order", () => {
    const board = new Board(10_000);
    const iterator = board.insert(5000, 5000, 1);
    for (let id = 1; id < 10_000; id++) if (id !== 5000) board.insert(id, 10_000 - id, 2);
    for (const { id } of board.byID()) if (id % 10) board.remove(id);
    board.moveTo(5000, 25, 1);
    expect(board.count).toBe(999);
    expect(iterator.player).toEqual({ id: 5000, x: 25, y: 1 });
    expect([iterator.previous().player.id, iterator.next().player.id]).toEqual([4990, 5010]);
    expect([iterator.previous("coordinate").player.x, iterator.next("coordinate").player.x]).toEqual([20, 30]);
    expect([board.find(10).previous(), board.find(9990).next()]).toEqual([null, null]);
  });

  test("ends with its player, even if the ID and the cell are used again", () => {
    const board = new Board(8);
    const iterator = board.insert(1, 1, 1);
    board.remove(1);
    expect(iterator.valid).toBe(false);
    expect(board.insert(1, 1, 1).valid).toBe(true);
    expect(iterator.valid).toBe(false);
    expect(() => iterator.player).toThrow(/removed/);
    expect(() => iterator.next()).toThrow(InputError);
  });

  test("gives no way to change the board", () => {
    const board = new Board(8);
    const iterator = board.insert(1, 1, 1);
    iterator.player.x = 5;
    expect(Reflect.ownKeys(iterator)).toEqual([]);
    expect([iterator.player.x, board.find(1).player.x]).toEqual([1, 1]);
  });
});
