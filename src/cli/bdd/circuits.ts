/** The commands that take circuits. */
import { InputError, LimitError } from "../../bdd/index.js";
import {
  checkEquivalence,
  type Circuit,
  countOutputs,
  type EquivalenceOptions,
  findReachableStates,
  readCircuit,
} from "../../bdd/models/index.js";
import { formatCount } from "../../common/format.js";
import { warn } from "../output.js";
import { type BuildOptions, runBuild } from "./build.js";
import { occasionalLines } from "./build-progress.js";
import { equivalenceText, outputCountsText, reachabilityText } from "./circuit-text.js";
import { readModelFile } from "./read-model-file.js";

export type EquivalentFlags = BuildOptions & Pick<EquivalenceOptions, "match">;

export interface ReachFlags extends BuildOptions {
  bad?: string[];
  stopAtBad?: boolean;
}

const ADVICE = "Some circuits, such as multipliers, have no small diagram in any order.";

export async function runCircuit(file: string, options: BuildOptions): Promise<void> {
  const circuit = await openCircuit(file);
  if (circuit.constraints.length > 0) warn("the invariant constraints play no part in these counts");
  await runBuild(
    options,
    (limits) => {
      const data = countOutputs(circuit, limits);
      return { data, text: () => outputCountsText(data) };
    },
    ADVICE,
  );
}

export async function runEquivalent(firstFile: string, secondFile: string, options: EquivalentFlags): Promise<void> {
  if (firstFile === "-" && secondFile === "-") throw new InputError("only one circuit can come from standard input");
  const first = await openCircuit(firstFile);
  const second = await openCircuit(secondFile);
  await runBuild(
    options,
    (limits) => {
      const result = checkEquivalence(first, second, { ...limits, seed: options.seed, match: options.match });
      return { data: { ...result, inputNames: first.inputs }, text: () => equivalenceText(first, result) };
    },
    ADVICE,
  ).catch(adviseOnMatching);
}

export async function runReach(file: string, options: ReachFlags): Promise<void> {
  const circuit = await openCircuit(file);
  const { bad, stopAtBad } = options;
  await runBuild(options, (limits) => {
    const hasBadStates = bad !== undefined || circuit.badStates.length > 0;
    const report = occasionalLines(String);
    let progress: string | undefined;
    const onStep = ({ step, firstBadStep }: { step: number; firstBadStep: number | null }): void => {
      progress = progressText(step, firstBadStep, hasBadStates);
      report(progress);
    };
    try {
      const result = findReachableStates(circuit, { ...limits, bad, stopAtBad, onStep });
      const data = { ...result, inputNames: circuit.inputs, latchNames: circuit.latches.map(({ name }) => name) };
      return { data, text: () => reachabilityText(circuit, result) };
    } catch (error) {
      if (error instanceof LimitError && progress) warn(progress);
      throw error;
    }
  });
}

function openCircuit(file: string): Promise<Circuit> {
  return readModelFile(file, (bytes, onWarning) => readCircuit(bytes, { onWarning }));
}

function adviseOnMatching(error: unknown): never {
  if (!(error instanceof InputError && error.code === "ambiguous-ports")) throw error;
  throw new InputError(`${error.message}, with --match name or --match position`, { code: error.code });
}

function progressText(step: number, firstBadStep: number | null, hasBadStates: boolean): string {
  if (firstBadStep !== null) {
    return `a bad state is reached at step ${formatCount(firstBadStep)}; --stop-at-bad gives its trace`;
  }
  return `the search got to step ${formatCount(step)}${hasBadStates ? ", and met no bad state" : ""}`;
}
