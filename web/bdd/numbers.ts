import { formatCount } from "../../src/common/format.js";

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

export function power(base: number, exponent: number): string {
  return base + String(exponent).replace(/\d/g, (digit) => SUPERSCRIPTS[Number(digit)]);
}

/** In full up to `maxDigits` digits, and past that rounded to three, as in "≈ 2.06 × 10²⁰¹". */
export function shortCount(count: bigint, maxDigits: number): string {
  const digits = String(count);
  if (digits.length <= maxDigits) return formatCount(count);
  const [leading, carry] = Number(`${digits[0]}.${digits.slice(1, 12)}`)
    .toExponential(2)
    .split("e");
  return `≈ ${leading} × ${power(10, digits.length - 1 + Number(carry))}`;
}
