import type { Content } from "pdfmake/interfaces.js";
import { CAPACITY, exampleBoard } from "../../board/internal.js";
import { formatCount, formatMicroseconds } from "../../common/format.js";
import type { Law } from "../../growth/index.js";
import { formatLaw } from "../format-law.js";
import type { Machine } from "../machine.js";
import type { Author } from "../pdf/author.js";
import { BODY_FONT } from "../pdf/fonts.js";
import { caption, heading, paragraph, renderReport, table, TEXT_WIDTH } from "../pdf/layout.js";
import { type Check, RANDOM_TEST } from "./checks.js";
import { boardFigure, DRAWN_CAPACITY } from "./figure.js";
import { type OperationGrowth, PLAYER_COUNTS } from "./timing.js";

export interface BoardStudy {
  seed: number;
  checks: Check[];
  growth: OperationGrowth[];
}

const PROBLEM = [
  "An m × m board holds n players. Each has its own positive ID and its own cell (x, y), and moves like a chess " +
    "queen, along a row, a column or a diagonal. The board must insert, remove, find and move players, refuse " +
    "what breaks these rules, and print the players in order of ID or of coordinate.",
  "The board may be far too large to store cell by cell. So memory should follow n and not m, an operation on one " +
    "player should take O(log n) time, and printing should take O(n).",
];

const DESIGN =
  "Two B+ trees hold the same players: one maps an ID to its cell, the other a cell, ordered by x and then y, to its ID. " +
  `A page holds up to ${CAPACITY} sorted records, and every page but the root stays at least half full, so the height ` +
  "is O(log n) and the memory O(n). Optional blocking adds three trees, for the rows and the two diagonals, " +
  "in which one step finds the nearest player in a move’s way.";

const METHODS = [
  ["insert", "Both trees", "Checks that the ID and the cell are free, then adds to each", "O(log n)"],
  ["remove", "Both trees", "Finds the cell by ID, then deletes from each", "O(log n)"],
  ["find", "Tree by ID", "Descends from the root, and returns an iterator", "O(log n)"],
  ["moveTo", "Both trees", "Checks the line and the target, then changes the cell in each", "O(log n)"],
  ["next, previous", "Either tree", "Finds the iterator’s player, then steps to its neighbour", "O(log n)"],
  ["printByID", "Tree by ID", "Walks the leaves from left to right", "O(n)"],
  ["printByCoordinate", "Tree by cell", "Walks the leaves from left to right", "O(n)"],
  ["size, count", "Two fields", "Returns m or n", "O(1)"],
];

function formatVerdict({ cases, failures }: Check): string {
  if (failures > 0) return `${formatCount(failures)} FAILED`;
  return cases > 0 ? "passed" : "not reached";
}

function testing({ seed, checks }: BoardStudy): Content[] {
  const total = (figure: "cases" | "failures"): number => checks.reduce((sum, check) => sum + check[figure], 0);
  return [
    paragraph(
      `These checks were run for this report. A ${RANDOM_TEST.size} × ${RANDOM_TEST.size} board took ${formatCount(RANDOM_TEST.steps)} ` +
        `random operations (seed ${seed}), legal and illegal, first growing and then shrinking; a second board took as ` +
        "many with blocking on. Each answer was compared with that of a plain list of players, which shares no code " +
        "with the board. A refusal had to return null and give exactly one message.",
    ),
    table(
      [["Check", "Cases", "Outcome"]],
      checks.map((check) => [check.what, formatCount(check.cases), formatVerdict(check)]),
      ["*", 45, 70],
      "lrr",
    ),
    {
      text:
        total("failures") === 0
          ? `All ${formatCount(total("cases"))} cases passed.`
          : `${formatCount(total("failures"))} of ${formatCount(total("cases"))} cases FAILED.`,
      marginTop: 6,
    },
  ];
}

const FEWEST = PLAYER_COUNTS[0];
const MOST = PLAYER_COUNTS[PLAYER_COUNTS.length - 1];
/** How much each law grows from the fewest players to the most. */
const RISES: [Law, number][] = [
  ["log n", Math.log(MOST) / Math.log(FEWEST)],
  ["n", MOST / FEWEST],
  ["n^2", (MOST / FEWEST) ** 2],
];

function formatRise(factor: number): string {
  return `× ${factor < 100 ? factor.toFixed(1) : formatCount(Math.round(factor))}`;
}

/** Cache misses make log n look linear to `fitGrowth` at these sizes, so the law is chosen by the total rise instead. */
function nearestLaw(rise: number): Law {
  const distance = (factor: number): number => Math.abs(Math.log(rise / factor));
  return RISES.toSorted(([, a], [, b]) => distance(a) - distance(b))[0][0];
}

function measuredGrowth(growth: OperationGrowth[], { processor }: Machine): Content[] {
  const list = (items: string[]): string => new Intl.ListFormat("en").format(items);
  const rises = growth.map(({ seconds }) => seconds[seconds.length - 1] / seconds[0]);
  const headings = [["Players, n", ...PLAYER_COUNTS.map(formatCount), "Rise", "Nearest", "Expected"]];
  const rows = growth.map(({ name, seconds, expected }, i) => [
    name,
    ...seconds.map(formatMicroseconds),
    formatRise(rises[i]),
    formatLaw(nearestLaw(rises[i])),
    formatLaw(expected),
  ]);
  const surprises = growth.filter(({ expected }, i) => nearestLaw(rises[i]) !== expected).map(({ name }) => name);
  return [
    table(headings, rows, [68, ...PLAYER_COUNTS.map(() => 37), 42, 36, "*"], "lrrrrrrrll"),
    caption(
      `Table 2. Microseconds (µs) for one call in the fastest batch, for random players, without blocking${processor && `, on ${processor}`}.`,
    ),
    paragraph(
      `Across the table, ${list(RISES.map(([law, factor]) => `${formatLaw(law)} rises ${formatRise(factor)}`))}. ` +
        (surprises.length === 0
          ? "Of these, every time’s rise is nearest to its expected law’s. "
          : `The measured growth is not as expected for ${list(surprises)}. `) +
        "The bounds count steps; times rise further once the trees outgrow the processor’s caches.",
    ),
  ];
}

export function renderBoardReport(author: Author, machine: Machine, study: BoardStudy): Promise<Uint8Array> {
  const example = exampleBoard();
  return renderReport("The queens board", author, [
    heading("A. The problem"),
    ...PROBLEM.map(paragraph),
    heading("B. Testing"),
    ...testing(study),
    heading("C. Design", true),
    paragraph(DESIGN),
    table([["Method", "Structure", "What it does", "Worst case"]], METHODS, [84, 58, "*", 54], "llll"),
    caption("Table 1. Each method’s structure and cost."),
    { svg: boardFigure(example), width: TEXT_WIDTH, font: BODY_FONT, marginTop: 4 },
    caption(
      `Figure 1. The two trees over the example board, drawn with pages of ${DRAWN_CAPACITY} records so that a branch shows. ` +
        `Real pages hold ${CAPACITY}, so these ${example.count} players fit in one leaf of each tree. Keys are shaded; a branch ` +
        "keeps a lower bound for each child. A record by ID also has a serial number, not drawn, by which an iterator knows its player.",
    ),
    ...measuredGrowth(study.growth, machine),
  ]);
}
