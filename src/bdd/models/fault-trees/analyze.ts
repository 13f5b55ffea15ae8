import { InputError } from "../../../common/errors.js";
import { checkInteger, checkOptions, describeValue } from "../../../common/arguments.js";
import { LimitError } from "../../errors.js";
import type { Bdd } from "../../runtime/bdd.js";
import type { Limits } from "../../runtime/manager.js";
import { isCoherent } from "./coherence.js";
import { compileFaultTree } from "./compile.js";
import { type CutSets, findCutSets } from "./cut-sets.js";
import { DEFAULT_LIST_LENGTH, DEFAULT_MISSION_TIME, MAX_LIST_LENGTH } from "./defaults.js";
import { probabilitiesOf } from "./expressions.js";
import { readOpenPsa } from "./open-psa.js";
import { type Importance, importanceOf, topProbability } from "./probability.js";
import type { FaultTree } from "./tree.js";
import type { ModelFile } from "./xml.js";

export interface FaultTreeOptions extends Limits {
  /** The gate to analyze. It is needed if several gates are used by no other. */
  top?: string;
  /** In hours: the value of `<system-mission-time/>`. */
  missionTime?: number;
  /** How many cut sets to list. */
  list?: number;
  /** Reads no probabilities, so that events need none. */
  cutSetsOnly?: boolean;
  /** Computes no cut sets and no importance, and does not check coherence. */
  probabilityOnly?: boolean;
}

/** The fields of `CutSets` are missing under `probabilityOnly`, and if there is a `limitError`. */
export interface FaultTreeAnalysis extends Partial<CutSets> {
  top: string;
  /** A common-cause group counts as the events that replace its members. */
  basicEvents: number;
  /** Null under `probabilityOnly`, or if a limit stopped the check. */
  coherent: boolean | null;
  /** Set if the top event's BDD was built, but its cut sets then passed a limit. The probabilities are still exact. */
  limitError?: LimitError;
  /** Null under `cutSetsOnly`. */
  probability: number | null;
  /** Null if no probability depends on it. */
  missionTime: number | null;
  /** The most critical event first. It is empty under `cutSetsOnly` and `probabilityOnly`. */
  importance: (Importance & { event: string })[];
  /** The top event, over variables that have the basic events' names. */
  f: Bdd;
}

const OPTIONS: (keyof FaultTreeOptions)[] = [
  "top",
  "missionTime",
  "list",
  "cutSetsOnly",
  "probabilityOnly",
  "maxNodes",
  "timeout",
];

/** Takes the text of an Open-PSA file, or all the files of a model that is split. */
export function analyzeFaultTree(
  model: string | readonly ModelFile[],
  options: FaultTreeOptions = {},
): FaultTreeAnalysis {
  checkOptions(options, OPTIONS, '{ top: "g1", missionTime: 24, list: 10, timeout: 10 }');
  const {
    top,
    missionTime = DEFAULT_MISSION_TIME,
    list = DEFAULT_LIST_LENGTH,
    cutSetsOnly,
    probabilityOnly,
    ...limits
  } = options;
  checkInteger("list", list, 0, MAX_LIST_LENGTH);
  if (cutSetsOnly && probabilityOnly) throw new InputError("give cutSetsOnly or probabilityOnly, not both");
  if (top !== undefined && typeof top !== "string") throw new InputError(`top is a name, not ${describeValue(top)}`);
  if (!Number.isFinite(missionTime) || missionTime < 0) {
    throw new InputError(`missionTime is 0 or more hours, not ${describeValue(missionTime)}`);
  }

  const { tree, definitions, eventSources } = readOpenPsa(filesOf(model), top);
  const data = cutSetsOnly ? null : probabilitiesOf(eventSources, definitions, missionTime);
  const f = compileFaultTree(tree, limits);
  const diagram = data && f.diagram();
  const summary = {
    top: tree.top,
    basicEvents: tree.events.length,
    probability: diagram && topProbability(diagram, data.probabilities),
    missionTime: data?.usesMissionTime ? missionTime : null,
  };
  if (probabilityOnly) return { ...summary, coherent: null, importance: [], f };

  const importance = (diagram ? importanceOf(diagram, data.probabilities) : [])
    .map((measures, i) => ({ event: tree.events[i], ...measures }))
    .sort((a, b) => b.criticality - a.criticality);
  return { ...summary, ...cutSetsWithinLimits(tree, f, data?.probabilities ?? null, list), importance, f };
}

/** A limit here must not lose the probability, which needs only the BDD. */
function cutSetsWithinLimits(
  tree: FaultTree,
  f: Bdd,
  probabilities: readonly number[] | null,
  listLength: number,
): Pick<FaultTreeAnalysis, "coherent" | "limitError" | keyof CutSets> {
  let coherent: boolean | null = null;
  try {
    coherent = isCoherent(tree, f);
    return { coherent, ...findCutSets(f, coherent, probabilities, listLength) };
  } catch (error) {
    if (!(error instanceof LimitError) || !probabilities) throw error;
    const message = `the minimal cut sets were not found: ${error.message}`;
    return { coherent, limitError: new LimitError(message, { code: error.code }) };
  }
}

function filesOf(model: string | readonly ModelFile[]): readonly ModelFile[] {
  if (typeof model === "string") return [{ text: model }];
  if (Array.isArray(model) && model.every((file: ModelFile) => typeof file?.text === "string"))
    return model as ModelFile[];
  throw new InputError(`give a file's text, or a list of { name, text }, not ${describeValue(model)}`);
}
