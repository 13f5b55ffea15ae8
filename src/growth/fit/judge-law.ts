/** Whether a fit bears out the law that was expected. In doubt it does not, since passing a slower program is the worse fault. */
import type { Fit } from "../fit.js";
import { isNamedLaw, type Law, powerOf } from "../laws.js";
import { MACHINE_BEND } from "./times.js";

/** How near a fitted exponent must be to an expected one. */
const POWER_TOLERANCE = { counts: 0.02, times: 0.1 };

export function judgeLaw({ law, alsoFits }: Fit, expected: Law, exact: boolean): { ok: boolean; reason: string } {
  const fails = (reason: string): { ok: boolean; reason: string } => ({ ok: false, reason });
  if (law === "none") return fails("no law fits the data");
  const fitting = [law, ...alsoFits];
  if (fitting.filter(isNamedLaw).length > 2) {
    return fails(`the data fit ${fitting.join(", ")} alike; give a wider range of sizes`);
  }
  const tolerance = POWER_TOLERANCE[exact ? "counts" : "times"];
  const isExpected = (each: Law): boolean =>
    each === expected ||
    (!isNamedLaw(each) && !isNamedLaw(expected) && Math.abs(powerOf(each) - powerOf(expected)) <= tolerance);
  const shown = `the data show ${fitting.join(" or ")}`;
  if (!fitting.some(isExpected)) return fails(shown);
  if (exact && !isExpected(law)) return fails(`${shown}, and ${law} is likelier`);
  const slower = fitting.find(
    (each) => powerOf(each) > powerOf(expected) + MACHINE_BEND || (each === "n!" && each !== expected),
  );
  if (slower) return fails(`the data do not rule out ${slower}; give larger sizes`);
  return { ok: true, reason: shown };
}
