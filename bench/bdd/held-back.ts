/**
 * Families that run only with --held-back. They show how Abax does on work that it was not tuned on, so run them only after
 * the last change to the kernel.
 */
import { circuit, Netlist } from "./circuits.js";
import { range, Script, seededIntegers, type Slot } from "./script.js";
import { all, bitsFor, holding, reachability, type Step } from "./systems.js";
import type { Family } from "./workloads.js";

/** The cells beside one, on a board that is filled row by row. Its last row may be short. */
function neighbours(cell: number, cells: number, columns: number): number[] {
  const inRow = [cell - 1, cell + 1].filter((other) => Math.floor(other / columns) === Math.floor(cell / columns));
  return [cell - columns, ...inRow, cell + columns].filter((other) => other >= 0 && other < cells);
}

/**
 * Chang and Roberts's election on a ring, with one relation for each process. A process has a bit for having started, and
 * an inbox for one number, where 0 is none. It sends its own number, passes on larger ones, and drops the others.
 */
function leaderElection(processes: number): Script {
  const width = 1 + bitsFor(processes + 1);
  const inboxOf = (process: number): number[] => range(width - 1).map((bit) => width * (process % processes) + 1 + bit);
  const random = seededIntegers();
  const unused = range(processes).map((i) => i + 1);
  const parts = range(processes).map((process): Step[] => {
    const [own] = unused.splice(random(unused.length), 1);
    const [started, inbox, outbox] = [width * process, inboxOf(process), inboxOf(process + 1)];
    const receive = (number: number): Step => ({
      needs: [...all(true, started), ...holding(inbox, number), ...(number > own ? holding(outbox, 0) : [])],
      sets: [...holding(inbox, 0), ...(number > own ? holding(outbox, number) : [])],
    });
    return [
      { needs: all(false, started, ...outbox), sets: [...all(true, started), ...holding(outbox, own)] },
      ...range(processes).map((i) => receive(i + 1)),
    ];
  });
  return reachability(
    range(width * processes).map(() => false),
    ...parts,
  );
}

/** The paths from a corner through every cell of a board five cells wide. Each step's cell is a binary number. */
function hamiltonianPaths(cells: number): Script {
  const width = bitsFor(cells);
  const script = new Script(cells * width);
  const isAt = (step: number, cell: number): Slot =>
    script.all(range(width).map((bit) => script.literal(step * width + bit, ((cell >> bit) & 1) === 1)));
  const moves = (step: number): Slot =>
    script.any(
      range(cells).map((cell) =>
        script.all([isAt(step, cell), script.any(neighbours(cell, cells, 5).map((next) => isAt(step + 1, next)))]),
      ),
    );
  let paths = script.all([isAt(0, 0), ...range(cells - 1).map(moves)]);
  for (let cell = 1; cell < cells; cell++) {
    paths = script.merge("and", paths, script.any(range(cells).map((step) => isAt(step, cell))));
  }
  script.report(paths);
  return script;
}

/**
 * The winning positions of Cram on a board three cells wide. The players take turns to cover two free cells with a domino,
 * and one who cannot loses. A cell's odd variable says that it is covered before a move, and its even one after.
 */
function cram(cells: number): Script {
  const script = new Script(2 * cells);
  const place = (domino: number[]): Slot =>
    script.all(
      range(cells).map((cell) => {
        const [after, wasFree] = [script.variable(2 * cell), script.literal(2 * cell + 1, false)];
        return script.merge(domino.includes(cell) ? "and" : "xor", after, wasFree);
      }),
    );
  const dominoes = range(cells).flatMap((cell) =>
    neighbours(cell, cells, 3)
      .filter((other) => other > cell)
      .map((other) => [cell, other]),
  );
  const moves = script.any(dominoes.map(place));
  const after = script.variableSet(range(cells).map((cell) => 2 * cell));
  const wins = script.fixpoint(script.false, (won) => {
    const everyMoveLoses = script.quantify("forall", script.ite(moves, won, script.true), after);
    const lost = script.rename(everyMoveLoses, after);
    const canWin = script.andExists(lost, moves, after);
    script.free(lost);
    return script.rename(canWin, after);
  });
  script.report(wins);
  return script;
}

/** A network that sorts four words. Each word is declared whole, which is the worst order. */
function sorter(width: number): string {
  const netlist = new Netlist();
  const words = range(4).map(() => netlist.inputs(width));
  const choose = (condition: string, a: string, b: string): string =>
    netlist.gate("XOR", b, netlist.gate("AND", condition, netlist.gate("XOR", a, b)));
  for (const [i, j] of [
    [0, 1],
    [2, 3],
    [0, 2],
    [1, 3],
    [1, 2],
  ]) {
    const [a, b] = [words[i], words[j]];
    const isGreater = a.reduce((lower, bit, place) => choose(netlist.gate("XOR", bit, b[place]), bit, lower));
    words[i] = a.map((bit, place) => choose(isGreater, b[place], bit));
    words[j] = a.map((bit, place) => choose(isGreater, bit, b[place]));
  }
  return netlist.toText(words.flat());
}

export const HELD_BACK_FAMILIES: Family[] = [
  { kind: "reachability", name: "election", sizes: [28, 40, 48], script: leaderElection },
  {
    kind: "puzzles",
    name: "hamilton",
    sizes: [22, 24, 25],
    script: hamiltonianPaths,
    buddy: [
      [1_000_000, 250_000],
      [1_000_000, 250_000],
      [4_000_000, 1_000_000],
    ],
  },
  {
    kind: "quantified",
    name: "cram",
    sizes: [21, 23, 24],
    script: cram,
    buddy: [
      [1_000_000, 250_000],
      [1_000_000, 250_000],
      [4_000_000, 1_000_000],
    ],
  },
  {
    kind: "reordering",
    name: "sorter",
    sizes: [5, 6, 7],
    script: (width) => circuit(sorter(width), { gates: "by-level", inputs: "as-declared", autoSift: true }),
  },
];
