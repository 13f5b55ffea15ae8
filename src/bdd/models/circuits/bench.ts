/** Reads the .bench format of the ISCAS and ITC benchmarks, with the additions that ABC writes. */
import { InputError, quote } from "../../../common/errors.js";
import { plural } from "../../../common/format.js";
import { type Line, lineError, linesOf } from "../../formats/lines.js";
import type { Circuit, Gate, Literal, LogicGate } from "./circuit.js";
import { checkLimit, type CircuitParts, MAX_PORTS, Netlist } from "./netlist.js";

interface GateType extends Omit<LogicGate, "operands"> {
  /** How many operands it takes. Without this, it takes one or more. */
  arity?: number;
}

interface Assignment {
  name: string;
  /** In capitals. */
  type: string;
  table: string | undefined;
  operands: string[];
}

const GATE_TYPES = new Map<string, GateType>([
  ["AND", { operation: "and", negated: false }],
  ["NAND", { operation: "and", negated: true }],
  ["OR", { operation: "or", negated: false }],
  ["NOR", { operation: "or", negated: true }],
  ["XOR", { operation: "xor", negated: false }],
  ["XNOR", { operation: "xor", negated: true }],
  ["NXOR", { operation: "xor", negated: true }],
  ["BUF", { operation: "and", negated: false, arity: 1 }],
  ["BUFF", { operation: "and", negated: false, arity: 1 }],
  ["NOT", { operation: "and", negated: true, arity: 1 }],
  ["VDD", { operation: "and", negated: false, arity: 0 }],
  ["GND", { operation: "and", negated: true, arity: 0 }],
]);
const RESET_BY_LATCH_TYPE = new Map([
  ["DFF", false],
  ["DFF0", false],
  ["DFF1", true],
  ["DFFRSE", false],
]);
const MAX_TABLE_OPERANDS = 15;
const BITS_PER_HEX_DIGIT = 4;

const NAME = /^[^\s(),=]+$/;
const BLIF_OR_VERILOG = /^(\.model\b|module\b|`timescale\b|\/[/*])/;
const PORT = /^(INPUT|OUTPUT)\s*\(\s*([^\s(),=]+)\s*\)$/i;
const ASSIGNMENT = /^([^\s(),=]+)\s*=\s*(\w+)(?:\s+0x([\da-f]+))?\s*(?:\(([^()]*)\))?$/i;

export function parseBench(text: string, warn: (message: string) => void): Circuit {
  const netlist = new Netlist();
  const parts: CircuitParts = { inputs: [], latches: [], outputs: [], badStates: [], constraints: [] };
  for (const fullLine of linesOf(text)) {
    const line = statementOf(fullLine, warn);
    if (line.text !== "") readStatement(line, netlist, parts);
  }
  if (parts.outputs.length + parts.latches.length === 0) {
    throw new InputError('there is no circuit: the file has neither an AIGER header nor a line such as "OUTPUT(y)"');
  }
  // ABC uses these two names without defining them.
  for (const name of ["gnd", "vdd"].filter((constant) => netlist.isUndefined(constant))) {
    readStatement({ number: 0, text: `${name} = ${name}` }, netlist, parts);
  }
  return netlist.toCircuit(parts, warn);
}

/** The line without its comment, or a stray word after the statement, which a published copy of c7552 has. */
function statementOf({ number, text }: Line, warn: (message: string) => void): Line {
  const statement = text.split("#", 1)[0].trimEnd();
  const end = statement.lastIndexOf(")") + 1;
  const rest = statement.slice(end).trim();
  if (end === 0 || !/^\w+$/.test(rest)) return { number, text: statement };
  warn(`line ${number}: ${quote(rest)} after the closing parenthesis was skipped`);
  return { number, text: statement.slice(0, end) };
}

function readStatement(line: Line, netlist: Netlist, parts: CircuitParts): void {
  if (/[\0\ufffd]/.test(line.text)) {
    throw lineError(line, "this is not UTF-8 text; save it as UTF-8");
  }
  const [, direction, portName] = PORT.exec(line.text) ?? [];
  if (direction?.toUpperCase() === "INPUT") {
    netlist.addInput(portName, line);
    parts.inputs.push(portName);
    return;
  }
  if (direction) {
    parts.outputs.push({ name: portName, literal: netlist.use(portName, line) });
    checkLimit(line, parts.outputs.length, MAX_PORTS, "outputs");
    return;
  }
  const assignment = parseAssignment(line);
  const operands = assignment.operands.map((operand) => netlist.use(operand, line));
  const reset = RESET_BY_LATCH_TYPE.get(assignment.type);
  if (reset === undefined) {
    netlist.addGate(assignment.name, line, toGate(line, assignment, operands));
    return;
  }
  checkLatch(line, assignment);
  netlist.addLatch(assignment.name, line);
  parts.latches.push({ name: assignment.name, next: operands[0], reset });
}

function parseAssignment(line: Line): Assignment {
  const [, name, type, table, list = ""] = ASSIGNMENT.exec(line.text) ?? [];
  const operands = list.trim() === "" ? [] : list.split(",").map((operand) => operand.trim());
  const isWellFormed = name !== undefined && operands.every((operand) => NAME.test(operand));
  if (!isWellFormed || (table !== undefined && type.toUpperCase() !== "LUT")) {
    const expected = 'expected a line such as "INPUT(a)", "OUTPUT(y)" or "y = AND(a, b)"';
    const advice = BLIF_OR_VERILOG.test(line.text) ? "; convert BLIF or Verilog to AIGER first, with Yosys or ABC" : "";
    throw lineError(line, `${expected}, not ${quote(line.text)}${advice}`);
  }
  return { name, type: type.toUpperCase(), table, operands };
}

/** ABC writes a plain latch as DFFRSE, with its other pins tied to gnd. */
function checkLatch(line: Line, assignment: Assignment): void {
  const { type, operands } = assignment;
  if (type !== "DFFRSE" || operands.length === 0) checkArity(line, assignment, 1);
  else if (operands.slice(1).some((pin) => pin !== "gnd")) {
    throw lineError(line, "DFFRSE can be read only if every operand after the first is gnd");
  }
}

function checkArity(line: Line, { type, operands }: Assignment, arity: number | undefined): void {
  if (arity === undefined ? operands.length > 0 : operands.length === arity) return;
  const expected = arity === undefined ? "at least 1 operand" : plural(arity, "operand");
  throw lineError(line, `${type} takes ${expected}, not ${operands.length}`);
}

function toGate(line: Line, assignment: Assignment, operands: Literal[]): Gate {
  if (assignment.type === "LUT") return { operation: "table", operands, table: parseTable(line, assignment) };
  if (assignment.type === "MUX") {
    throw lineError(line, "tools disagree on which operand of a MUX selects; write it with AND, OR and NOT");
  }
  const type = GATE_TYPES.get(assignment.type);
  if (!type) {
    const known = [...GATE_TYPES.keys(), "LUT", "DFF"].join(", ");
    throw lineError(line, `there is no gate type ${quote(assignment.type)}; the types are ${known}`);
  }
  checkArity(line, assignment, type.arity);
  return { operation: type.operation, operands, negated: type.negated };
}

function parseTable(line: Line, { table, operands }: Assignment): boolean[] {
  if (table === undefined) throw lineError(line, 'a LUT needs its truth table, as in "y = LUT 0x8 (a, b)"');
  checkLimit(line, operands.length, MAX_TABLE_OPERANDS, "operands for one LUT");
  const rows = 2 ** operands.length;
  const digits = table.replace(/^0+/, "");
  const bits = digits.length <= Math.ceil(rows / BITS_PER_HEX_DIGIT) ? BigInt(`0x0${digits}`).toString(2) : undefined;
  if (bits === undefined || bits.length > rows) {
    throw lineError(line, `the truth table is too long for ${plural(operands.length, "operand")}`);
  }
  return Array.from({ length: rows }, (_, row) => bits[bits.length - 1 - row] === "1");
}
