import { InputError, LimitError } from "../../bdd/index.js";
import { textOf } from "../../bdd/internal.js";
import { DEFAULT_MISSION_TIME } from "../../bdd/models/fault-trees/defaults.js";
import {
  analyzeFaultTree,
  type FaultTreeAnalysis,
  type FaultTreeOptions,
  type ModelFile,
} from "../../bdd/models/fault-trees/index.js";
import { escapeControlCharacters } from "../../common/control-characters.js";
import { displayName } from "../files.js";
import { warn } from "../output.js";
import { type BuildOptions, runBuild } from "./build.js";
import { faultTreeText } from "./fault-tree-text.js";
import { readModelFile } from "./read-model-file.js";

export interface FaultTreeFlags extends BuildOptions, FaultTreeOptions {
  list: number;
}

const MAX_BYTES = 50_000_000;
const LIMIT_ADVICE = "Some trees have no small diagram; --top analyzes one of their gates.";
const ADVICE_BY_CODE = new Map([
  ["several-tops", "Pick one with --top."],
  ["no-probability", "If another file defines it, give that file too. --cut-sets-only needs no probabilities."],
]);

export async function runFaultTree(paths: string[], flags: FaultTreeFlags): Promise<void> {
  const { top, missionTime, list, cutSetsOnly, probabilityOnly } = flags;
  const files: ModelFile[] = [];
  for (const path of paths) files.push({ name: displayName(path), text: await readModelFile(path, textOf, MAX_BYTES) });
  await runBuild(
    flags,
    (limits) => {
      const analysis = analyzeWithAdvice(files, { ...limits, top, missionTime, list, cutSetsOnly, probabilityOnly });
      if (missionTime !== DEFAULT_MISSION_TIME && analysis.missionTime === null) {
        warn("--mission-time plays no part, since no probability that was read uses <system-mission-time/>");
      }
      return {
        data: { ...analysis, f: undefined, limitError: undefined },
        text: () => faultTreeText(analysis, list),
        limitError: analysis.limitError,
      };
    },
    LIMIT_ADVICE,
  );
}

function analyzeWithAdvice(files: ModelFile[], options: FaultTreeOptions): FaultTreeAnalysis {
  try {
    return analyzeFaultTree(files, options);
  } catch (error) {
    if (!(error instanceof InputError) || error instanceof LimitError) throw error;
    const message = escapeControlCharacters(error.message);
    const advice = ADVICE_BY_CODE.get(error.code ?? "");
    throw new InputError(advice ? `${message}.\n${advice}` : message);
  }
}
