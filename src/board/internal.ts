/** Not public. What the command, the reports and the app need besides index.ts. */
export { CAPACITY } from "./btree/pages.js";
export { formatCell } from "./cell.js";
export { drawBoard } from "./draw.js";
export { EXAMPLE_PLAYERS, exampleBoard } from "./example.js";
export { type BoardCommand, type CommandResult, Interpreter } from "./script/interpreter.js";
export { parseCommand, parseScript, USAGE } from "./script/parse.js";
