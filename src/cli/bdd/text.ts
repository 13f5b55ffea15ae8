/** The commands' results, for people. */
import type { Choice, Features, FormulaSize } from "../../bdd/models/index.js";
import type { Endings, Square, Warmup, Wins } from "../../bdd/puzzles/index.js";
import { escapeControlCharacters } from "../../common/control-characters.js";
import { formatCount, formatTable, plural } from "../../common/format.js";

export function winsText({ moves, winner, boards, games }: Wins): string {
  const marks = `${Math.ceil(moves / 2)} x, ${Math.floor(moves / 2)} o`;
  return [
    `${formatCount(boards)} boards are wins for ${winner} after ${moves} moves (${marks}).`,
    `${formatCount(games)} move orders lead to them.`,
    "A board is only the final position; the same marks played in another order are another game.",
  ].join("\n");
}

export function tiesText({ boards, games }: Endings): string {
  return `Another ${formatCount(boards)} boards (${formatCount(games)} move orders) are ties.`;
}

export function warmupText({ ties, xWins, fillings }: Warmup): string {
  const rows = [
    ["Ways to fill the board with x and o:", formatCount(fillings)],
    ["Ties (no line, any number of each mark):", formatCount(ties)],
    ["Wins for x (five x, a line for x, none for o):", formatCount(xWins)],
  ];
  return formatTable(rows, "lr");
}

export function expressionsText(board: readonly Square[], { expressions, fillings }: Warmup): string {
  const grid = [0, 3, 6].map(
    (first) => `${board.slice(first, first + 3).join(" ")}    ${first + 1} ${first + 2} ${first + 3}`,
  );
  const rows = expressions.map(({ name, value, count }) => [
    name,
    value === null ? `open: true in ${count} of ${fillings} fillings` : String(value),
  ]);
  return `${grid.join("\n")}\n\n${formatTable(rows)}`;
}

export function countedText(title: string, result: Omit<FormulaSize, "variables">, more: string[] = []): string {
  const nodes = plural(result.nodes, "node");
  const size = result.split
    ? `No single diagram was built: the formula was split into independent parts, with ${nodes} in all.`
    : `The diagram has ${nodes}.`;
  return [`${title}: ${formatCount(result.count)}`, ...more, size].join("\n");
}

export function samplesText(samples: string[][]): string {
  if (samples.length === 0) return "There is no solution to sample.";
  return samples.map((names) => names.map(nameText).join(" ") || "(every variable false)").join("\n");
}

export function featuresText({ alwaysTrue, alwaysFalse, counts, names }: Features & { names: string[] }): string {
  const list = (title: string, listed: string[]): string =>
    [`${title}: ${formatCount(listed.length)}`, ...listed.map(nameText)].join("\n  ");
  const sections = [list("Always true", alwaysTrue), list("Always false", alwaysFalse)];
  if (counts) {
    const rows = names.map((name) => [`  ${nameText(name)}`, formatCount(counts[name])]);
    sections.push(`Solutions in which each is true:\n${formatTable(rows, "lr")}`);
  }
  return sections.join("\n\n");
}

export function conflictText(conflict: Required<Choice>): string {
  const lines = (["with", "without"] as const).flatMap((side) =>
    conflict[side].map((name) => `${side} ${nameText(name)}`),
  );
  if (lines.length === 0) return "The formula has no solution, whatever is chosen.";
  const title =
    lines.length === 1 ? "This choice is impossible:" : "These choices conflict, though any fewer of them do not:";
  return [title, ...lines].join("\n  ");
}

function nameText(name: string): string {
  return escapeControlCharacters(/[\s",\p{Cc}]/u.test(name) ? JSON.stringify(name) : name);
}
