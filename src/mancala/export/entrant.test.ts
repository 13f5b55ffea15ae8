import fc from "fast-check";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/cli.js";
import { anyGame, anyRules, plainValue, randomWeights } from "../../../test/support/mancala.js";
import { hasChez } from "../../../test/support/programs.js";
import { Kernel, wasmKernel } from "../engine/kernel.js";
import { applyMove } from "../game.js";
import { formatBoard, parseBoard } from "../notation.js";
import { startPosition, stonesInBowls } from "../position.js";
import { makeRules } from "../rules.js";
import { chooseWeights } from "../weights/choose-weights.js";
import { makeWeights, NEURONS, weightCount } from "../weights/weights.js";
import { playerDefinitions, schemeWeights } from "./entrant.js";
import { tableEntries } from "./settings.js";

const readPart = (fileName) => readFileSync(new URL(fileName, import.meta.url), "utf8");
const question = ({ board, player }) => `'${formatBoard(board)} ${player === 0 ? "#t" : "#f"}`;
const list = (...parts) => `(${parts.join(" ")})`;
const positionsUnder = (rules, numRuns, count?) =>
  fc.sample(anyGame(fc.constant(rules), count), { numRuns, seed: 1 }).map(({ position }) => position);

/** Evaluates expressions inside each batch's player, all in one process. Run-time checks are on unless `compiled`. */
function inScheme(batches, compiled = false) {
  const programs = batches.map(
    ({
      rules,
      weights,
      seconds = 0.01,
      helpers = "",
      expressions,
    }) => `(${compiled ? "compile" : "interpret"} '(let ([weights ${schemeWeights(weights)}])
      ${playerDefinitions({ rules, weights, seconds, memoryMegabytes: 1024 }, readPart)}
      ${helpers}
      ${expressions.map((expression) => `(printf "~s~%" ${expression})`).join("\n")}))`,
  );
  const path = join(scratchFolder(), "batch.ss");
  writeFileSync(path, `(optimize-level ${compiled ? 3 : 2})\n${programs.join("\n")}`);
  const { stdout, stderr } = spawnSync("chezscheme", ["--script", path], { encoding: "utf8", maxBuffer: 1 << 26 });
  expect(stderr).toBe("");
  return stdout.trimEnd().split("\n");
}

const otherRules = fc.sample(anyRules(8, { stones: 15, quietLimit: 100 }), { numRuns: 10, seed: 1 });

/** Neighbouring sums reach opposite ends of their lanes. The two halves nearly cancel, so the score is not clamped. */
function largestWeights(rules) {
  const weightOf = (_, index) => (index % 2 === 0 ? -63 : index % NEURONS === 1 && index % 5 === 0 ? 62 : 63);
  return makeWeights(rules, Int8Array.from({ length: weightCount(rules) }, weightOf));
}

test.runIf(hasChez()).each([
  ["a shipped network, compiled", [makeRules(), makeRules("avalanche")], chooseWeights, true],
  ["a network of the largest weights", [makeRules()], largestWeights, false],
  ["any network, interpreted", otherRules, randomWeights, false],
  ["the rule of thumb", otherRules, () => undefined, false],
])("%s gives the engine's scores exactly", (_, ruleSets, weightsFor, compiled) => {
  const count = fc.oneof(fc.constant(0), fc.nat(3), fc.nat(9), fc.nat(18), fc.nat(60));
  const helpers = "(define (score board first?) (set-root! board first?) (estimate root 1 0))";
  const expected = [];
  const batches = ruleSets.map((rules) => {
    const weights = weightsFor(rules);
    const kernel = new Kernel(rules, wasmKernel("packed"), { tableMegabytes: 0, weights });
    const positions = positionsUnder(rules, 300 / ruleSets.length, count).filter(
      ({ board }) => stonesInBowls(board) <= 255,
    );
    for (const position of positions) {
      kernel.setRoot(position);
      kernel.chooseEvaluation(position.board);
      expected.push(String(kernel.exports.estimate(kernel.root, 0, 0)));
    }
    return { rules, weights, helpers, expressions: positions.map((position) => `(score ${question(position)})`) };
  });
  expect(inScheme(batches, compiled)).toEqual(expected);
});

test.each([
  [0.1, 1024, 4],
  [60, 1024, 512],
  [60, 256, 128],
  [60, 64, 1],
])("with %f s a move and %i MB, the table has %i MB", (seconds, memoryMegabytes, megabytes) => {
  expect((tableEntries({ seconds, memoryMegabytes }) * 16) / 2 ** 20).toBe(megabytes);
});

test.runIf(hasChez())("a collection does not copy the table", () => {
  const expressions = ["(let ([before (#%$fxaddress table)]) (collect 4 4) (= before (#%$fxaddress table)))"];
  expect(inScheme([{ rules: makeRules({ bowls: 2 }), expressions }])).toEqual(["#t"]);
});

test.runIf(hasChez())("in small games the search plays a move that plain minimax finds best", () => {
  const settings = anyRules(3, { directions: "counterclockwise", sownStores: "own", quietLimit: 100 });
  const games = fc
    .sample(settings, { numRuns: 12, seed: 1 })
    .map((rules) => ({ rules, positions: positionsUnder(rules, 6, fc.nat(2)) }));
  const answers = inScheme(
    games.map(({ rules, positions }) => ({
      rules,
      expressions: positions.map((position) => `(answer ${question(position)} (expt 10 9) 30)`),
    })),
  );
  for (const { rules, positions } of games) {
    for (const position of positions.map((each) => ({ ...each, quietMoves: 0 }))) {
      const move = answers.shift().slice(1, -1).split(" ");
      expect(plainValue(rules, applyMove(rules, position, move))).toBe(plainValue(rules, position));
    }
  }
});

test.runIf(hasChez())("it counts quiet moves, and sees a repetition, from the boards alone", () => {
  const rules = makeRules({ bowls: 4, capture: "none" });
  const shuffle = ["cl", "cl", "br", "br"];
  let position = { board: parseBoard("(0 0 ((0 0 1 3) (3 1 0 0)))"), player: 0, quietMoves: 0 };
  const [expressions, expected] = [[], []];
  for (const [bowl, direction] of [...shuffle, ...shuffle, "cl"]) {
    if (position.player === 0) {
      const move = 2 * "abcd".indexOf(bowl) + "lr".indexOf(direction);
      expressions.push(`(begin (answer ${question(position)} 0 0) (set! best-move ${move})
        (list quiet-moves (cycle-length root quiet-moves)))`);
      expected.push(list(position.quietMoves, position.quietMoves >= 4 ? 4 : "#f"));
    }
    position = applyMove(rules, position, [bowl, direction]);
  }
  expressions.push(`(begin (answer ${question(startPosition(rules))} 0 0) quiet-moves)`);
  expect(expected.at(-1)).toBe("(8 4)");
  expect(inScheme([{ rules, expressions }])).toEqual([...expected, "0"]);
});

test.runIf(hasChez())("a board that it was not made for still gets a legal move", () => {
  const expressions = [
    "(getmove '(0 0 ((0 0 2) (1 1 0))) #t)",
    "(getfinalmove '(0 0 ((0 0 2) (1 1 0))) #f)",
    "(getmove '(0 0 ((0 9007199254740000) (1 1))) #t)",
    "(car (getmove '(0 0 ((0 900000) (70000 1))) #t))",
    "(car (getfinalmove '(0 0 ((3 3) (2 0))) #f))",
  ];
  expect(inScheme([{ rules: makeRules({ bowls: 2 }), expressions }])).toEqual(["(c l)", "(b l)", "(b l)", "b", "b"]);
});
