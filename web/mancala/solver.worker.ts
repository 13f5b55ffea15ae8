import { expose } from "comlink";
import { type Position, type Rules, SolverError } from "../../src/mancala/internal.js";
import { createSolver, type Solution, type Solver } from "../../src/mancala/solver/internal.js";

/** Phones refuse much more. The memory is of the shared kind, but it stays in this worker, and so needs no HTTP headers. */
const MAX_MEGABYTES = 256;

let latest: { game: string; solver: Solver } | undefined;

const api = {
  /** Undefined if the time ran out. One solver serves all the positions that follow `first`, and keeps what it proves. */
  solve(rules: Rules, first: Position, position: Position, seconds: number): Solution | undefined {
    const game = JSON.stringify([rules, first.board]);
    if (latest?.game !== game) latest = { game, solver: createSolver(rules, first, { maxMegabytes: MAX_MEGABYTES }) };
    try {
      return latest.solver.solve(position, { seconds });
    } catch (error) {
      if (error instanceof SolverError && error.code === "out-of-time") return undefined;
      throw error;
    }
  },
};

export type SolverApi = typeof api;
expose(api);
