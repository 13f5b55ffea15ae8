import type { Law } from "../growth/index.js";

export function formatLaw(law: Law): string {
  return law.replace("^2", "²").replace("^3", "³").replace("^n", "ⁿ");
}
