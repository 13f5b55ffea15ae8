/**
 * The nodes of a binary DDDMP file, numbered from 1 with children first. A node is a byte of flags, and then up to three
 * numbers: its variable, its high child and its low child. The layout is that of `dddmpBinary.c` in CUDD 3.
 */
import { InputError } from "../../common/errors.js";
import type { SavedDiagram } from "./saved-diagram.js";

/** Two bits of the flags say how each of the three numbers is given. */
const TERMINAL = 0;
const ABSOLUTE = 1;
const RELATIVE = 2;
const VARIABLE_SHIFT = 5;
const HIGH_SHIFT = 3;
const LOW_IS_NEGATED = 1 << 2;
const UNUSED_FLAG = 1 << 7;

/** A zero byte is followed by an index into this list, so that the data never holds a line end. */
const ESCAPED_BYTES = [0x00, 0x0a, 0x0d, 0x1a];
const MAX_NUMBER_BYTES = 4;
const TRUE_ID = 1;

interface BinaryHeader {
  nodeCount: number;
  /** The variables that nodes test, top first. */
  support: number[];
  /** The number of the line `.nodes`. */
  line: number;
}

export function readBinaryNodes(file: Uint8Array, header: BinaryHeader): Pick<SavedDiagram, "terminals" | "nodes"> {
  const { nodeCount, support, line } = header;
  const reader = new NodeReader(file);
  const terminals: SavedDiagram["terminals"] = new Map();
  const nodes: SavedDiagram["nodes"] = new Map();
  /** Each node's place in the support. The terminal lies below all variables. */
  const places = new Int32Array(nodeCount + 1).fill(support.length);
  for (let id = 1; id <= nodeCount; id++) {
    const flags = reader.byte();
    const variableMode = (flags >> VARIABLE_SHIFT) & 3;
    if (flags & UNUSED_FLAG || (variableMode === TERMINAL) !== (id === TRUE_ID)) throw damaged(id);
    if (id === TRUE_ID) {
      terminals.set(id, true);
      continue;
    }
    const variableNumber = reader.numberIn(variableMode);
    const high = reader.child((flags >> HIGH_SHIFT) & 3, id);
    const low = reader.child(flags & 3, id);
    places[id] = variableMode === ABSOLUTE ? variableNumber : Math.min(places[high], places[low]) - variableNumber;
    const variable = support[places[id]];
    if (variable === undefined) throw damaged(id);
    nodes.set(id, { number: line, variable, high, low: flags & LOW_IS_NEGATED ? -low : low });
  }
  if (!reader.isAtEndLine()) throw new InputError("no .end line follows the last binary node; the file is damaged");
  return { terminals, nodes };
}

function damaged(id: number): InputError {
  return new InputError(`binary node ${id} is damaged`);
}

/** Latin-1 has one character for each byte, so an index in the text is an offset in the file. */
function asCharacters(bytes: Uint8Array): string {
  return new TextDecoder("latin1").decode(bytes);
}

class NodeReader {
  readonly #bytes: Uint8Array;
  #offset: number;

  constructor(file: Uint8Array) {
    const nodesLine = /^[ \t]*\.nodes[ \t]*\r?\n/im.exec(asCharacters(file));
    if (!nodesLine) throw new InputError("the binary nodes must start on the line after .nodes");
    this.#bytes = file;
    this.#offset = nodesLine.index + nodesLine[0].length;
  }

  byte(): number {
    const first = this.#rawByte();
    const value = first === 0 ? ESCAPED_BYTES[this.#rawByte()] : first;
    if (value === undefined) throw new InputError(`the binary nodes are damaged at byte ${this.#offset}`);
    return value;
  }

  /** The fourth mode stands for a relative number of 1, which is not written. */
  numberIn(mode: number): number {
    if (mode !== ABSOLUTE && mode !== RELATIVE) return 1;
    // A byte holds seven bits, the most significant first. Its lowest bit says that another byte follows.
    let value = 0;
    for (let length = 0; length < MAX_NUMBER_BYTES; length++) {
      const byte = this.byte();
      value = (value << 7) | (byte >> 1);
      if ((byte & 1) === 0) return value;
    }
    throw new InputError(`the binary nodes are damaged at byte ${this.#offset}`);
  }

  child(mode: number, parent: number): number {
    if (mode === TERMINAL) return TRUE_ID;
    const number = this.numberIn(mode);
    const id = mode === ABSOLUTE ? number : parent - number;
    if (id < 1 || id >= parent) throw damaged(parent);
    return id;
  }

  isAtEndLine(): boolean {
    return asCharacters(this.#bytes.subarray(this.#offset)).trim().toLowerCase() === ".end";
  }

  #rawByte(): number {
    if (this.#offset >= this.#bytes.length)
      throw new InputError("the file ends within its nodes; it may have been cut short");
    return this.#bytes[this.#offset++];
  }
}
