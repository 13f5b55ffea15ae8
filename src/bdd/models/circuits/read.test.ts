import fc from "fast-check";
import { expect, test } from "vitest";
import { anyDesign, assignments, designOf, simulate, toAiger, toBench } from "../../../../test/support/circuits.js";
import { InputError } from "../../../common/errors.js";
import { countOutputs, readCircuit } from "./index.js";

const bytes = (text) => Buffer.from(text, "latin1");
const counts = (file) => countOutputs(file).outputs.map(({ count }) => Number(count));

function readWithWarnings(file) {
  const warnings = [];
  return { circuit: readCircuit(file, { onWarning: (message) => warnings.push(message) }), warnings };
}

const BENCH = "INPUT(a)\nINPUT(b.1)\nOUTPUT(y)\ny = NAND(a, q, b.1)\nq = DFF(y)\n";
const ASCII = "aag 4 2 1 1 1\n2\n4\n6 9 1\n8\n8 6 3\ni1 a name\no0 y\n";

test.each([
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["a byte-order mark", (text) => `\ufeff${text}`],
  ["blank lines and trailing blanks", (text) => `\n${text.replaceAll("\n", " \t\n\n")}`],
  ["no final newline", (text) => text.trimEnd()],
  ["other letter case", (text) => text.replace("aag", "AAG").replace(/[A-Z]+\(/g, (word) => word.toLowerCase())],
])("a file with %s reads as the clean one", (_, change) => {
  for (const text of [BENCH, ASCII]) {
    expect(readWithWarnings(Buffer.from(change(text)))).toEqual({ circuit: readCircuit(text), warnings: [] });
  }
});

test("binary AIGER reads as its ASCII twin, whatever bytes its comments hold", () => {
  const binary = bytes("aig 4 2 1 1 1\n9 1\n8\n\x02\x03i1 a name\no0 y\nc\0\xff\n1 2 3");
  expect(readCircuit(binary)).toEqual(readCircuit(ASCII));
  expect(readCircuit(binary)).toMatchObject({ inputs: ["i0", "a name"], latches: [{ name: "l0", reset: true }] });
});

test("a binary number may take several bytes", () => {
  // The specification gives 0x83 0x80 0x01 for 16,387, and 0x82 0x02 for 258.
  const { gates } = readCircuit(bytes("aig 9000 8999 0 1 1\n18000\n\x83\x80\x01\x82\x02"));
  expect(gates[0].operands).toEqual([18_000 - 16_387, 18_000 - 16_387 - 258]);
});

test.each([
  ["y = LUT 0x2 ( a, b )\nz = AND(y, a)", 1],
  ["z = LUT 0x00e (a, b)", 3],
  ["z = gnd", 0],
  ["z = AND(a, vdd) # half", 2],
  ["q = DFFRSE( a, gnd, gnd, gnd, gnd )\nz = buf(q)", 4],
  ["aag = NOT(a)\nz = XOR(aag, b, b)", 2],
])(".bench may say %j", (gates, count) => {
  expect(counts(`${gates}\nINPUT(a)\nINPUT(b)\nOUTPUT(z)`)).toEqual([count]);
});

test.each([
  ["INPUT(a)\nOUTPUT(a)\nx = NOT(clock)", /^line 3: "clock" is never defined, but only unused gates/],
  ["aag 1 1 0 0 0 0 0 2 1\n2\n1\n2\n2\n3\n2\n3\nj1 live\n", /ignoring 2 justice properties and 1 fairness constraint/],
  ["INPUT(a)\nOUTPUT(y)\ny = not(a)i", /^line 3: "i" after the closing parenthesis was skipped/],
  ["aag 11 1 0 1 0\n2\n1", /^line 3: .* cut short/],
])("%j gets a warning", (file, message) => {
  expect(readWithWarnings(file).warnings).toEqual([expect.stringMatching(message)]);
});

test.each([
  ["", /there is no circuit/],
  ["p cnf 1 1", /^line 1: expected a line such as .*"p cnf 1 1"$/],
  [".model adder", /^line 1: .*convert BLIF or Verilog/],
  ["module adder(a, b);", /^line 1: .*convert BLIF or Verilog/],
  ["I\0N\0", /^line 1: .*not UTF-8/],
  ["OUTPUT(y)\n\ny = NOT(a)", /^line 3: "a" is used but never defined/],
  ["INPUT(a)\nOUTPUT(a)\na = gnd", /^line 3: "a" is already defined on line 1/],
  ["OUTPUT(a)\na = NOT(b)\nb = NOT(c)\nc = NOT(b)", /^line 3: .* cycle .*: "b" reads "c", which reads "b"$/],
  ["OUTPUT(gnd)\na = NOT(a)", /^line 2: .* cycle .*: "a" reads "a"$/],
  ["y = NOT(a, b)", /^line 1: NOT takes 1 operand, not 2/],
  ["y = AND()", /^line 1: AND takes at least 1 operand/],
  ["y = AND(a,, b)", /^line 1: expected/],
  ["y = DFF(clock, d)", /^line 1: DFF takes 1 operand/],
  ["y = DFFRSE(d, reset, gnd, gnd, gnd)", /^line 1: DFFRSE can be read only/],
  ["y = MUX(a, b, c)", /^line 1: tools disagree/],
  ["y = MAJ(a, b, c)", /^line 1: there is no gate type "MAJ"/],
  ["y = LUT 0x4 (a)", /^line 1: the truth table is too long/],
  ["y = LUT(a)", /^line 1: a LUT needs its truth table/],
  ["aag 1 1 0 1", /^line 1: the number of AND gates .* is missing/],
  ["aig 999999999 999999999 0 0 0\n", /^line 1: the number of inputs .* to 100,000/],
  ["aag 1 2 0 0 0\n2\n4\n", /^line 1: .* highest variable is 1/],
  ["aag 1 1 0 1 0\n2\n", /^line 2: the file ends here, but by the header an output should follow/],
  ["aag 1 1 0 1 0\n3\n2\n", /^line 2: .* even literal/],
  ["aag 1 1 0 1 0\n2\n4\n", /^line 3: a literal must be .* from 0 to 3/],
  ["aag 2 1 0 1 0\n2\n5\n", /^line 3: literal 4 is used but never defined/],
  ["aag 2 1 1 0 0\n2\n4 2 2\n", /^line 3: a latch's reset must be 0, 1 or its own literal 4/],
  ["aag 2 0 0 1 2\n2\n2 4 1\n4 3 1\n", /^line 3: .* literal 2 reads literal 4, which reads literal 2$/],
  ["aag 2 1 0 1 0\n2\n2\n4 2 2\n", /^line 4: the header announces no more gates/],
  ["aag 1 1 0 1 0\n2\n2\no1 y\n", /^line 4: the header announces no "o1"/],
  ["aig 2 1 0 1 1\n4\n\x02", /^line 3: the file ends among the binary gates/],
  ["aig 2 1 0 1 1\n4\n\x00\x00", /^line 3: .* byte 16 is out of range/],
  ["aig 2 1 0 1 1\n4\n\x02\x03", /^line 3: .* byte 17 is out of range/],
  ["aig 2 1 0 1 1\r\n4\r\n\x02\x00", /^line 1: .* line ends were converted/],
])("%j is refused", (file, message) => {
  const error = { code: "invalid-circuit", message: expect.stringMatching(message) };
  expect(() => readCircuit(bytes(file))).toThrow(expect.objectContaining(error));
});

test("binary AIGER cannot be given as text", () => {
  expect(() => readCircuit("aig 0 0 0 0 0\n")).toThrow(/give the file's bytes/);
});

test("a chain of 20,000 gates is counted, and as a cycle gets a short message", () => {
  const length = 20_000;
  const chain = Array.from({ length }, (_, i) => `INPUT(x${i})\ng${i} = AND(x${i}, g${i + 1})\n`).join("");
  expect(counts(`OUTPUT(g0)\n${chain}g${length} = vdd`)).toEqual([1]);
  expect(() => readCircuit(`OUTPUT(g0)\n${chain}g${length} = NOT(g0)`)).toThrow(/^line 3: .{0,300} 19,991 more/);
});

const anyFile = fc.oneof(
  anyDesign({ aiger: false, maxLatches: 2 }).map((design) => Buffer.from(toBench(design))),
  fc.tuple(anyDesign({ aiger: true, maxLatches: 2 }), fc.boolean()).map(([design, binary]) => toAiger(design, binary)),
);

/** Undefined if the file is refused, which must be with a line or as holding no circuit. */
function readOrRefuse(file) {
  try {
    return readWithWarnings(file);
  } catch (error) {
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(/^line [1-9]\d*: |^there is no circuit/);
  }
}

test("a damaged file is refused, or is a circuit whose counts are right", () => {
  const anyByte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from("0123456789 \n(),=#gx")));
  const anyDamage = fc.tuple(fc.nat(), fc.nat(3), fc.array(anyByte, { maxLength: 2 }));
  fc.assert(
    fc.property(anyFile, anyDamage, (file, [place, removed, inserted]) => {
      const damaged = [...file];
      damaged.splice(place % file.length, removed, ...inserted);
      const { circuit } = readOrRefuse(Buffer.from(damaged)) ?? {};
      if (!circuit) return;
      const design = designOf(circuit);
      const inputs = design.inputs.length;
      const rows = assignments(inputs + design.latches.length).map((row) => simulate(design, row, row.slice(inputs)));
      expect(counts(circuit)).toEqual(design.outputs.map((_, i) => rows.filter(({ outputs }) => outputs[i]).length));
    }),
    { numRuns: 300 },
  );
});

test("an AIGER file that is cut short never passes in silence", () => {
  fc.assert(
    fc.property(anyDesign({ aiger: true, maxLatches: 2 }), fc.boolean(), fc.nat(), (design, binary, place) => {
      const file = toAiger(design, binary);
      expect(readOrRefuse(file.subarray(0, place % file.length))?.warnings).not.toEqual([]);
    }),
    { numRuns: 150 },
  );
});
