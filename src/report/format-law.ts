import type { Law } from "../growth/index.js";

const SUPERSCRIPTS: Record<string, string> = { "2": "²", "3": "³", n: "ⁿ" };

/** Other powers stay as they are written, since not every font has their superscripts. */
export function formatLaw(law: Law): string {
  if (law === "none") return "no law";
  return law.replace(/\^([23n])(?![\d.])/, (_, power: string) => SUPERSCRIPTS[power]);
}
