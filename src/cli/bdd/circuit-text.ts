/** The circuit commands' results, for people. */
import type { Circuit, Equivalence, OutputCounts, Reachability } from "../../bdd/models/index.js";
import { escapeControlCharacters } from "../../common/control-characters.js";
import { formatCount, formatTable, plural } from "../../common/format.js";

export function outputCountsText({ outputs, nodes, inputs, latches }: OutputCounts): string {
  if (outputs.length === 0) return "The circuit has no outputs.";
  const over = plural(inputs, "input") + (latches > 0 ? ` and ${plural(latches, "latch", "latches")}` : "");
  const rows = outputs.map(({ name, count }) => [escapeControlCharacters(name), formatCount(count)]);
  return [
    `Assignments to ${over} that make each output true:`,
    formatTable(rows, "lr"),
    `The outputs share ${plural(nodes, "node")}.`,
  ].join("\n");
}

export function equivalenceText(
  first: Circuit,
  { counterexample, differingOutput, earlierInputs }: Equivalence,
): string {
  if (counterexample === null || differingOutput === null) return "The circuits are equivalent.";
  const output = escapeControlCharacters(first.outputs[differingOutput].name);
  const verdict = `The circuits are not equivalent. Output ${output} differs`;
  if (earlierInputs.length === 0 && first.inputs.length === 0) return `${verdict}.`;
  if (earlierInputs.length === 0) return `${verdict} on this input:\n${assignmentText(first.inputs, counterexample)}`;
  const steps = [...earlierInputs, counterexample].map((inputs, step) => [
    String(step),
    assignmentText(first.inputs, inputs),
  ]);
  return `${verdict} at the last of these steps:\n${formatTable([["Step", "Inputs"], ...steps], "r")}`;
}

export function reachabilityText(circuit: Circuit, result: Reachability): string {
  const { states, depth } = result;
  const verdict = badStatesText(circuit, result);
  if (states === null || depth === null) return verdict;
  const latches = plural(circuit.latches.length, "latch", "latches");
  return `Reachable states of ${latches}: ${formatCount(states)}, all within ${plural(depth, "step")}.\n${verdict}`;
}

function badStatesText({ inputs, latches }: Circuit, { checked, badState, trace }: Reachability): string {
  if (checked.length === 0) return "The file marks no bad state. To check an output, give --bad NAME.";
  if (trace === null || badState === null) {
    return `No bad state can be reached (${plural(checked.length, "property", "properties")} checked).`;
  }
  const latchNames = latches.map(({ name }) => name);
  const rows = trace.map((values, step) => [
    String(step),
    assignmentText(latchNames, values.latches),
    assignmentText(inputs, values.inputs),
  ]);
  return [
    `The bad state ${escapeControlCharacters(badState)} is first reached at step ${formatCount(trace.length - 1)}:`,
    formatTable([["Step", "Latches", "Inputs"], ...rows], "r"),
  ].join("\n");
}

function assignmentText(names: string[], values: boolean[]): string {
  return escapeControlCharacters(names.map((name, i) => `${name}=${Number(values[i])}`).join(" "));
}
