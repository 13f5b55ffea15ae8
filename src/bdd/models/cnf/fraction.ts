/** Weights are exact, so that a product of many small ones cannot underflow. */
export interface Fraction {
  numerator: bigint;
  /** Positive. */
  denominator: bigint;
}

const SIGNIFICANT_DIGITS = 20;

/** Reads 0.25, 2.5e-1 or 1/4, of up to 1,000 characters and with an exponent of up to four digits. */
export function parseFraction(text: string): Fraction | undefined {
  if (text.length > 1000) return undefined;
  const ratio = /^([+-]?\d+)\/(0*[1-9]\d*)$/.exec(text);
  if (ratio) return lowestTerms(BigInt(ratio[1]), [BigInt(ratio[2])]);
  const decimal = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,4}))?$/i.exec(text);
  if (!decimal) return undefined;
  const [, sign, whole, decimals = "", exponent = "0"] = decimal;
  const shift = Number(exponent) - decimals.length;
  return lowestTerms(BigInt(sign + whole + decimals) * tenTo(shift), [tenTo(-shift)]);
}

/** The numerator over the product of the factors. Cancelling one factor at a time avoids the gcd of two huge numbers. */
export function lowestTerms(numerator: bigint, factors: Iterable<bigint>): Fraction {
  let denominator = 1n;
  for (const factor of factors) {
    const common = gcd(factor, numerator);
    if (common > 1n) numerator /= common;
    denominator *= factor / common;
  }
  return { numerator, denominator };
}

export function gcd(a: bigint, b: bigint): bigint {
  while (b !== 0n) [a, b] = [b, a % b];
  return a < 0n ? -a : a;
}

/** A whole number in full. Anything else is rounded to 20 digits, with an exponent if it is very large or small. */
export function formatDecimal({ numerator, denominator }: Fraction): string {
  if (denominator === 1n) return String(numerator);
  if (numerator < 0n) return `-${formatDecimal({ numerator: -numerator, denominator })}`;
  const shift = SIGNIFICANT_DIGITS + 1 + String(denominator).length - String(numerator).length;
  const scaled = (numerator * tenTo(shift)) / (denominator * tenTo(-shift));
  const rounded = String(scaled + 5n * tenTo(String(scaled).length - SIGNIFICANT_DIGITS - 1));
  const exponent = rounded.length - 1 - shift;
  const digits = rounded.slice(0, SIGNIFICANT_DIGITS);
  const pointAfter = (count: number, text: string): string =>
    `${text.slice(0, count)}.${text.slice(count)}`.replace(/\.?0*$/, "");
  if (exponent < -6 || exponent >= SIGNIFICANT_DIGITS) return `${pointAfter(1, digits)}e${exponent}`;
  return exponent < 0 ? pointAfter(1, "0".repeat(-exponent) + digits) : pointAfter(exponent + 1, digits);
}

/** 1 for a negative exponent, which belongs on the other side of the fraction. */
function tenTo(exponent: number): bigint {
  return 10n ** BigInt(Math.max(0, exponent));
}
