import { describe, expect, test } from "vitest";
import { abax } from "../../test/support/cli.js";
import reference from "../../test/support/games-reference.json";
import { applyMoves, checkGame, perft } from "./node/index.js";
import { findGame } from "./registry.js";
import { Position } from "./defined/position.js";

const SLOW = process.env.ABAX_SLOW_TESTS === "1";

describe.each(["oware", "connect4", "othello"])("%s", (id) => {
  const known = reference[id];

  test.each([...known.perft.entries()].slice(0, -1))("perft %i is %i", async (depth, nodes) => {
    expect(await perft(id, depth)).toBe(nodes);
  });

  // Calls between modules are several times slower under Vitest, so the deepest count is left to the command.
  test("the command gives the deepest perft", () => {
    const { stdout } = abax(["game", "perft", id, String(known.perft.length - 1)]);
    expect(stdout.split(" ")[0]).toBe(known.perft.at(-1).toLocaleString("en"));
  });

  test.runIf(SLOW)("perft one move deeper", async () => {
    expect(await perft(id, known.slowerPerft.depth)).toBe(known.slowerPerft.count);
  });

  test.each(known.games)("$corner", async ({ moves, winner, scores, captured, illegal }) => {
    expect(await applyMoves(id, moves)).toMatchObject({ next: null, winner, scores, legalMoves: [] });
    expect((await applyMoves(id, moves.slice(0, -1))).legalMoves).toContain(moves.at(-1));
    if (illegal) {
      const refused = applyMoves(id, [...moves.slice(0, illegal.after), illegal.move]);
      await expect(refused).rejects.toThrow(`move ${illegal.after + 1}: `);
    }
    if (captured) {
      const last = moves.reduce((position, move) => position.play(move), findGame(id).start({}));
      expect(Position.stateOf(last).captured).toEqual(captured);
    }
  });
});

test.each(["mancala", "oware", "connect4", "othello"])("%s passes the check for game modules", async (id) => {
  expect(await checkGame(id, { games: 3 })).toMatchObject({ problems: [], games: 3 });
});

test("a move may be typed in capitals", async () => {
  expect(await applyMoves("Othello", ["D3"])).toEqual(await applyMoves("othello", ["d3"]));
});
