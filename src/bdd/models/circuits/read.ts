import { InputError } from "../../../common/errors.js";
import { checkOptions, describeValue } from "../../../common/arguments.js";
import { checkNotCompressed } from "../file-kinds.js";
import { parseAsciiAiger, parseBinaryAiger } from "./aiger.js";
import { parseBench } from "./bench.js";
import type { Circuit } from "./circuit.js";

/** A file's bytes or text, or a circuit that has been read already. */
export type CircuitSource = Uint8Array | string | Circuit;

export interface ReadCircuitOptions {
  /** Called for each oddity of a file that could still be read. */
  onWarning?: (message: string) => void;
}

/** Reads AIGER or .bench. The content decides the format. Binary AIGER must be given as bytes. */
export function readCircuit(file: Uint8Array | string, options: ReadCircuitOptions = {}): Circuit {
  checkOptions(options, ["onWarning"], "{ onWarning: console.warn }");
  if (!isFile(file)) throw new InputError(`give a circuit file's bytes or text, not ${describeValue(file)}`);
  if (typeof file !== "string") checkNotCompressed(file);
  try {
    return parse(file, (message) => options.onWarning?.(message));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.message, { code: "invalid-circuit" });
  }
}

export function toCircuit(source: CircuitSource): Circuit {
  if (isFile(source)) return readCircuit(source);
  if (Array.isArray(source?.gates)) return source;
  throw new InputError(`give a file's bytes or text, or the result of readCircuit, not ${describeValue(source)}`);
}

function isFile(source: unknown): source is Uint8Array | string {
  return typeof source === "string" || source instanceof Uint8Array;
}

function parse(file: Uint8Array | string, warn: (message: string) => void): Circuit {
  // Comments may be in any encoding, so bytes that are not UTF-8 are refused only where they matter.
  const text = typeof file === "string" ? file : new TextDecoder().decode(file);
  if (/^\s*aag[ \t]+[^\s=]/i.test(text)) return parseAsciiAiger(text, warn);
  if (!/^aig[ \t]+[^\s=]/i.test(text)) return parseBench(text, warn);
  if (typeof file === "string") throw new InputError("binary AIGER is not text; give the file's bytes");
  if (/^.*\r/.test(text)) {
    throw new InputError("line 1: this binary file's line ends were converted, which damages its gates; copy it again");
  }
  return parseBinaryAiger(file, warn);
}
