/** Decides which inputs and outputs of two circuits belong together. */
import { InputError, quote } from "../../../common/errors.js";
import { type Circuit, FIRST_INPUT, type Literal, literalOf, signalCount, substitute } from "./circuit.js";

export type PortMatching = "name" | "position";

/** Gives `second` with its ports in the order of `first`'s. Both have as many inputs, and as many outputs. */
export function matchPorts(
  first: Circuit,
  second: Circuit,
  asked: PortMatching | undefined,
): { matched: Circuit; matchedBy: PortMatching } {
  const outputNames = ({ outputs }: Circuit): string[] => outputs.map(({ name }) => name);
  const inputs = findNamesakes(first.inputs, second.inputs);
  const outputs = findNamesakes(outputNames(first), outputNames(second));
  const hasSameNames = ![...inputs, ...outputs].includes(undefined);
  const matchedBy = asked ?? (hasSameNames ? "name" : "position");
  if (matchedBy === "name") return { matched: reorder(second, withTheRest(inputs), withTheRest(outputs)), matchedBy };
  if (!asked) {
    refuseMoved("input", first.inputs, inputs);
    refuseMoved("output", outputNames(first), outputs);
  }
  return { matched: second, matchedBy };
}

/** The position in `second` of each name of `first`. A name that is repeated goes with its repeats in turn. */
function findNamesakes(first: readonly string[], second: readonly string[]): (number | undefined)[] {
  const positions = new Map(second.map((name) => [name, [] as number[]]));
  for (let i = second.length - 1; i >= 0; i--) positions.get(second[i])?.push(i);
  return first.map((name) => positions.get(name)?.pop());
}

/** The ports that have no namesake go together in their order. */
function withTheRest(namesakes: readonly (number | undefined)[]): number[] {
  const taken = new Set(namesakes);
  const rest = [...namesakes.keys()].filter((position) => !taken.has(position)).reverse();
  return namesakes.map((position) => position ?? (rest.pop() as number));
}

function refuseMoved(noun: string, names: readonly string[], namesakes: readonly (number | undefined)[]): void {
  const moved = namesakes.findIndex((position, i) => position !== undefined && position !== i);
  if (moved < 0) return;
  throw new InputError(
    `the circuits do not have the same names, and ${quote(names[moved])} is ${noun} ${moved + 1} of the first but ` +
      `${noun} ${(namesakes[moved] as number) + 1} of the second. Say whether to match them by name or by position`,
    { code: "ambiguous-ports" },
  );
}

/** Each order gives, for a new position, the port's old one. */
function reorder(circuit: Circuit, inputOrder: readonly number[], outputOrder: readonly number[]): Circuit {
  const replacements = Array.from({ length: signalCount(circuit) }, (_, signal) => literalOf(signal));
  inputOrder.forEach((old, position) => (replacements[FIRST_INPUT + old] = literalOf(FIRST_INPUT + position)));
  const moved = (literal: Literal): Literal => substitute(literal, replacements);
  return {
    inputs: inputOrder.map((old) => circuit.inputs[old]),
    latches: circuit.latches.map((latch) => ({ ...latch, next: moved(latch.next) })),
    gates: circuit.gates.map((gate) => ({ ...gate, operands: gate.operands.map(moved) })),
    outputs: outputOrder.map((old) => ({ ...circuit.outputs[old], literal: moved(circuit.outputs[old].literal) })),
    // A comparison looks only at the outputs.
    badStates: [],
    constraints: [],
  };
}
