import { drawBoard, EXAMPLE_PLAYERS, Interpreter, parseScript } from "../../board/internal.js";
import { formatTable } from "../../common/format.js";
import type { DemoSection } from "../demo-section.js";
import type { CommonOptions } from "../options.js";
import { printResult } from "../output.js";

const SETUP = EXAMPLE_PLAYERS.map((player) => `insert ${player.join(" ")}`);

/** Shows every command and its refusals, and ends with the players where they began. */
const TOUR = [
  "insert 9 4 3",
  "insert 9 1 1",
  "move 9 2 3",
  "move 9 10 10",
  "find 9",
  "remove 9",
  "find 9",
  "print id",
  "print coordinate",
];

export function boardDemo(): DemoSection {
  const interpreter = new Interpreter(10);
  const { board } = interpreter;
  const script = [...SETUP, ...TOUR];
  const results = [...parseScript(script.join("\n"), "the demo")].map(([command]) => interpreter.execute(command));

  const rows = results.map(({ message, players }, i) => [
    script[i],
    players?.map(({ id, x, y }) => `${id}:(${x},${y})`).join(" ") ?? message,
  ]);
  const iterator = board.find(2);
  const table = formatTable([
    ["insert …", `inserted ${SETUP.length} players, drawn below`],
    ...rows.slice(SETUP.length),
    ["find(2).previous()", String(iterator?.previous()?.player)],
    ["find(2).next()", String(iterator?.next()?.player)],
  ]);
  return { text: `${table}\n\n${drawBoard(board)}`, data: { results, players: [...board.byID()] }, files: [] };
}

export function printDemo(options: CommonOptions): void {
  const { text, data } = boardDemo();
  printResult(options, data, () => text);
}
