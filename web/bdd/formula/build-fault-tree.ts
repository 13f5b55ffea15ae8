import { textOf } from "../../../src/bdd/internal.js";
import {
  analyzeFaultTree,
  type FaultTreeAnalysis,
  type FaultTreeOptions,
  InputError,
} from "../../../src/bdd/models/fault-trees/index.js";
import { Definitions, readElements, readGates } from "../../../src/bdd/models/fault-trees/internal.js";
import { namesOf } from "../../../src/bdd/models/internal.js";
import { formatCount, plural } from "../../../src/common/format.js";
import { type Built, type Facts, LIMITS } from "./built.js";
import type { DecodedFile } from "./decode-file.js";

const PROBABILITY_DIGITS = 6;

export function isFaultTree({ text }: DecodedFile): boolean {
  return /^\s*</.test(text) && /<(opsa-mef|open-psa)\b/.test(text);
}

/** The top event, or the chosen gate, as a function of the basic events. */
export function buildFaultTree(files: DecodedFile[], chosen: number | undefined): Built {
  // A message about a single file has that file's name before it already.
  const model = files.map(({ name, bytes }) => ({ name: files.length > 1 ? name : undefined, text: textOf(bytes) }));
  const definitions = new Definitions(model.map(readElements));
  const gates = definitions.gates.map((gate) => definitions.nameOf(gate));
  const tops = new Set(readGates(definitions).tops.map((gate) => definitions.nameOf(gate)));
  const [firstTop] = tops;
  const warnings: string[] = [];
  if (chosen === undefined && tops.size > 1) {
    warnings.push(`the model has ${formatCount(tops.size)} top events. The first is shown; choose another under Gate.`);
  }

  /** Where the command asks for a flag, the page shows what it can, and says so. */
  const analyze = (options: FaultTreeOptions): FaultTreeAnalysis => {
    try {
      return analyzeFaultTree(model, options);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (error.code !== "no-probability" || options.cutSetsOnly) throw error;
      warnings.push(`${error.message}. If another file defines it, give both files together.`);
      return analyze({ ...options, cutSetsOnly: true });
    }
  };

  const analysis = analyze({ ...LIMITS, list: 0, top: chosen === undefined ? firstTop : gates[chosen] });
  const { f, top, coherent, limitError } = analysis;
  if (coherent === false) {
    warnings.push(
      "the tree is not coherent, so a cut set is sure to cause the top event only if no other event occurs.",
    );
  }
  if (limitError) warnings.push(limitError.message);
  f.manager.setTimeout(LIMITS.timeout);
  const names = gates.map((gate) => (tops.has(gate) ? `${gate} (top event)` : gate));
  const functions = { label: "Gate", names, chosen: gates.indexOf(top) };
  return { f, facts: { names: namesOf(f), count: f.count(), figures: figuresOf(analysis), functions, warnings } };
}

function figuresOf({ probability, missionTime, cutSets }: FaultTreeAnalysis): Facts["figures"] {
  const figures: Facts["figures"] = [];
  if (probability !== null) {
    const title = missionTime === null ? "Probability" : `Probability at ${plural(missionTime, "hour")}`;
    figures.push({ title, value: String(Number(probability.toPrecision(PROBABILITY_DIGITS))) });
  }
  if (cutSets !== undefined) figures.push({ title: "Minimal cut sets", value: cutSets });
  return figures;
}
