/** Reads AIGER up to version 1.9, in its ASCII and its binary form. See https://fmv.jku.at/aiger. */
import { quote } from "../../../common/errors.js";
import { formatCount, plural } from "../../../common/format.js";
import { type Line, lineError, linesOf, parseInteger, wordsOf } from "../../formats/lines.js";
import { AigerBytes } from "./aiger-bytes.js";
import {
  type Circuit,
  FIRST_INPUT,
  isNegated,
  type Latch,
  type Literal,
  literalOf,
  negate,
  type Port,
  TRUE_LITERAL,
} from "./circuit.js";
import { MAX_PORTS, MAX_SIGNALS, Netlist, type Place } from "./netlist.js";

interface Header {
  maxVariable: number;
  inputs: number;
  latches: number;
  outputs: number;
  gates: number;
  badStates: number;
  constraints: number;
  justice: number;
  fairness: number;
}

/** Variable numbers may have gaps, so this is only what a literal can hold. */
const MAX_VARIABLE = 2 ** 30 - 1;
const MAX_HEADER_NUMBERS = 9;

export function parseAsciiAiger(text: string, warn: (message: string) => void): Circuit {
  const lacksFinalNewline = !/[\r\n]/.test(text.slice(text.trimEnd().length));
  return new AigerParser(linesOf(text), undefined, lacksFinalNewline, warn).parse();
}

export function parseBinaryAiger(bytes: Uint8Array, warn: (message: string) => void): Circuit {
  const binary = new AigerBytes(bytes);
  return new AigerParser(binary.lines(), binary, binary.lacksFinalNewline, warn).parse();
}

function parseHeader(line: Line): Header {
  const words = wordsOf(line.text).slice(1);
  if (words.length > MAX_HEADER_NUMBERS) throw lineError(line, `a header has at most ${MAX_HEADER_NUMBERS} numbers`);
  const count = (what: string, word: string | undefined, max = MAX_PORTS): number =>
    parseInteger(line, `the number of ${what}`, word, 0, max);
  const [maxVariable, inputs, latches, outputs, gates, bad = "0", constraints = "0", justice = "0", fairness = "0"] =
    words;
  return {
    maxVariable: parseInteger(line, "the highest variable", maxVariable, 0, MAX_VARIABLE),
    inputs: count("inputs", inputs),
    latches: count("latches", latches),
    outputs: count("outputs", outputs),
    gates: count("AND gates", gates, MAX_SIGNALS),
    badStates: count("bad states", bad),
    constraints: count("constraints", constraints),
    justice: count("justice properties", justice),
    fairness: count("fairness constraints", fairness),
  };
}

class AigerParser {
  readonly #netlist = new Netlist();
  readonly #header: Header;
  #line: Line;

  /** The binary form leaves out the literals that it defines, since they are 2, 4, 6 and so on. */
  constructor(
    private readonly lines: Generator<Line, undefined>,
    private readonly binary: AigerBytes | undefined,
    private readonly lacksFinalNewline: boolean,
    private readonly warn: (message: string) => void,
  ) {
    this.#line = lines.next().value as Line;
    this.#header = parseHeader(this.#line);
    const { maxVariable, inputs, latches, gates } = this.#header;
    const defined = inputs + latches + gates;
    if (binary ? maxVariable !== defined : maxVariable < defined) {
      const counts = `${formatCount(defined)} inputs, latches and gates`;
      throw lineError(this.#line, `the header has ${counts}, but its highest variable is ${formatCount(maxVariable)}`);
    }
  }

  parse(): Circuit {
    const header = this.#header;
    const inputs = Array.from({ length: header.inputs }, (_, i) => this.#readInput(i));
    const latches = Array.from({ length: header.latches }, (_, i) => this.#readLatch(i));
    const outputs = this.#readPorts(header.outputs, "an output", "o");
    const badStates = this.#readPorts(header.badStates, "a bad state", "b");
    const constraints = this.#readPorts(header.constraints, "a constraint", "c");
    const justice = this.#skipJustice();
    const fairness = this.#readPorts(header.fairness, "a fairness constraint", "f");
    for (let i = 0; i < header.gates; i++) this.#readGate(i);
    this.#readSymbols({ i: inputs, l: latches, o: outputs, b: badStates, c: constraints, j: justice, f: fairness });

    if (header.justice + header.fairness > 0) {
      const justiceCount = plural(header.justice, "justice property", "justice properties");
      this.warn(
        `liveness is not checked: ignoring ${justiceCount} and ${plural(header.fairness, "fairness constraint")}`,
      );
    }
    // Before version 1.9 a file had no section for properties, and listed its bad states as outputs.
    const hasProperties = header.badStates + header.justice > 0;
    const parts = {
      inputs: inputs.map(({ name }) => name),
      latches,
      outputs: outputs.length > 0 ? outputs : badStates,
      badStates: hasProperties ? badStates : outputs,
      constraints,
    };
    return this.#netlist.toCircuit(parts, this.warn);
  }

  #readInput(index: number): { name: string } {
    const literal = this.binary ? literalOf(FIRST_INPUT + index) : this.#defined(this.#readWords("an input", 1)[0]);
    this.#netlist.addInput(literal, this.#line);
    return { name: `i${index}` };
  }

  #readLatch(index: number): Latch {
    const words = this.binary ? this.#readWords("a latch", 1, 2) : this.#readWords("a latch", 2, 3);
    const literal = this.binary ? literalOf(FIRST_INPUT + this.#header.inputs + index) : this.#defined(words.shift());
    this.#netlist.addLatch(literal, this.#line);
    const [next, resetWord = "0"] = words;
    const reset = this.#literal(resetWord);
    if (reset > TRUE_LITERAL && reset !== literal) {
      throw lineError(this.#line, `a latch's reset must be 0, 1 or its own literal ${literal}, not ${reset}`);
    }
    return {
      name: `l${index}`,
      next: this.#use(this.#literal(next), this.#line),
      reset: reset === literal ? null : reset === TRUE_LITERAL,
    };
  }

  #readPorts(count: number, what: string, prefix: string): Port[] {
    return Array.from({ length: count }, (_, i) => {
      const [word] = this.#readWords(what, 1);
      return { name: `${prefix}${i}`, literal: this.#use(this.#literal(word), this.#line) };
    });
  }

  /** Every property's size comes first, and then their literals. */
  #skipJustice(): { name: string }[] {
    const what = "a justice property's size";
    const sizes = Array.from({ length: this.#header.justice }, () => {
      const [word] = this.#readWords(what, 1);
      return parseInteger(this.#line, what, word, 0, MAX_PORTS);
    });
    for (const size of sizes) this.#readPorts(size, "a justice property's literal", "j");
    return sizes.map((_, i) => ({ name: `j${i}` }));
  }

  #readGate(index: number): void {
    if (this.binary) {
      const literal = literalOf(FIRST_INPUT + this.#header.inputs + this.#header.latches + index);
      const first = this.binary.readOperand(literal, 1);
      this.#addGate(literal, [first, this.binary.readOperand(first, 0)], this.binary.place);
    } else {
      const [defined, ...words] = this.#readWords("an AND gate", 3);
      const operands = words.map((word) => this.#literal(word));
      this.#addGate(this.#defined(defined), operands, this.#line);
    }
  }

  #addGate(literal: Literal, fileOperands: Literal[], place: Place): void {
    const operands = fileOperands.map((operand) => this.#use(operand, place));
    this.#netlist.addGate(literal, place, { operation: "and", operands, negated: false });
  }

  /** Gives the names, and stops at the comments, which may hold any bytes. */
  #readSymbols(sections: Record<string, { name: string }[]>): void {
    let mayBeCutShort = this.lacksFinalNewline && !(this.binary && this.#header.gates > 0);
    for (const line of this.lines) {
      mayBeCutShort = false;
      if (/^c(?!\d)/i.test(line.text)) break;
      if (line.text === "") continue;
      const [, section, position, name] = /^([ilobcjf])(\d+)(?:\s+(.*))?$/is.exec(line.text) ?? [];
      if (section === undefined) {
        const expected = 'expected a symbol such as "i0 name", or "c" to start the comments';
        throw lineError(line, `the header announces no more gates; ${expected}, not ${quote(line.text)}`);
      }
      const named = sections[section.toLowerCase()].at(Number(position));
      if (!named) throw lineError(line, `the header announces no ${quote(section + position)} to name`);
      named.name = name ?? named.name;
    }
    if (mayBeCutShort) this.warn(`line ${this.#line.number}: the last line has no line break; is the file cut short?`);
  }

  #readWords(what: string, min: number, max = min): string[] {
    const line = this.lines.next().value;
    if (!line) throw lineError(this.#line, `the file ends here, but by the header ${what} should follow`);
    this.#line = line;
    const words = wordsOf(line.text);
    if (words.length >= min && words.length <= max) return words;
    const numbers = min === max ? plural(min, "number") : `${min} or ${max} numbers`;
    throw lineError(line, `by the header, this should be ${what} of ${numbers}, not ${quote(line.text)}`);
  }

  #literal(word: string | undefined): Literal {
    return parseInteger(this.#line, "a literal", word, 0, negate(literalOf(this.#header.maxVariable)));
  }

  #defined(word: string | undefined): Literal {
    const literal = this.#literal(word);
    if (literal > TRUE_LITERAL && !isNegated(literal)) return literal;
    throw lineError(this.#line, `an input, latch or gate must have an even literal from 2, not ${literal}`);
  }

  /** Turns the file's literal into the netlist's. */
  #use(literal: Literal, place: Place): Literal {
    if (literal <= TRUE_LITERAL) return literal;
    return isNegated(literal) ? negate(this.#netlist.use(negate(literal), place)) : this.#netlist.use(literal, place);
  }
}
