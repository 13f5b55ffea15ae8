/** A fault tree's analysis, for people. */
import type { CutSet, FaultTreeAnalysis } from "../../bdd/models/fault-trees/index.js";
import { escapeControlCharacters } from "../../common/control-characters.js";
import { formatCount, formatTable, plural } from "../../common/format.js";

const NOT_COHERENT = `The tree is not coherent: an event's occurrence can undo the top event.
Each cut set causes the top event if no other event occurs.
The sets leave out the events that must not occur, so they can overstate the risk.`;
const PROBABILITY_DIGITS = 6;
const TABLE_DIGITS = 4;

export function faultTreeText(analysis: FaultTreeAnalysis, listLength: number): string {
  const sections = [
    summaryText(analysis),
    analysis.coherent === false ? NOT_COHERENT : "",
    countsText(analysis),
    listedText(analysis.listed ?? []),
    importanceText(analysis.importance.slice(0, listLength)),
  ];
  return sections.filter((section) => section !== "").join("\n\n");
}

function summaryText({ top, basicEvents, probability, missionTime }: FaultTreeAnalysis): string {
  const title = `Top event: ${escapeControlCharacters(top)}, over ${plural(basicEvents, "basic event")}`;
  if (probability === null) return title;
  const time = missionTime === null ? "" : `, at a mission time of ${hoursText(missionTime)}`;
  return `${title}\nProbability: ${numberText(probability, PROBABILITY_DIGITS)}${time}`;
}

/** Unlike a count, a time keeps all its decimals. */
function hoursText(hours: number): string {
  return Number.isInteger(hours) ? plural(hours, "hour") : `${hours} hours`;
}

function countsText({ cutSets, cutSetsBySize = {}, limitError }: FaultTreeAnalysis): string {
  if (cutSets === undefined)
    return limitError ? "Minimal cut sets: not found within the limits (--probability-only skips them)" : "";
  const title = `Minimal cut sets: ${formatCount(cutSets)}`;
  const rows = Object.entries(cutSetsBySize).map(([size, count]) => [size, formatCount(count)]);
  return rows.length === 0 ? title : `${title}\n${formatTable([["Size", "Sets"], ...rows], "rr")}`;
}

function listedText(listed: readonly CutSet[]): string {
  if (listed.length === 0) return "";
  const lines = listed.map(({ events }) => events.map(escapeControlCharacters).join(", ") || "(no event is needed)");
  if (listed[0].probability === null) return ["Smallest cut sets", ...lines].join("\n");
  const rows = listed.map(({ probability }, i) => [numberText(probability ?? NaN), lines[i]]);
  return formatTable([["Probability", "Likeliest cut sets"], ...rows]);
}

function importanceText(importance: FaultTreeAnalysis["importance"]): string {
  if (importance.length === 0) return "";
  const rows = importance.map((row) => {
    const { probability, birnbaum, criticality, diagnostic, riskAchievementWorth, riskReductionWorth } = row;
    const values = [probability, birnbaum, criticality, diagnostic, riskAchievementWorth, riskReductionWorth];
    return [escapeControlCharacters(row.event), ...values.map((value) => numberText(value))];
  });
  return formatTable([["Event", "Probability", "Birnbaum", "Criticality", "Diagnostic", "RAW", "RRW"], ...rows]);
}

function numberText(value: number, digits = TABLE_DIGITS): string {
  if (Number.isNaN(value)) return "-";
  const rounded = Number(value.toPrecision(digits));
  const hasManyZeros = rounded !== 0 && (Math.abs(rounded) < 1e-3 || Math.abs(rounded) >= 1e6);
  return hasManyZeros ? rounded.toExponential() : String(rounded);
}
