/** Not public: the solver for the app's worker. It is apart from ../internal.ts, which must load no kernel. */
export { createSolver, type Solver } from "./solve.js";
export type { Solution } from "./types.js";
