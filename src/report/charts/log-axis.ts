import { formatCount, formatSeconds } from "../../common/format.js";

/** Vega's own log ticks crowd and come in odd formats, so each axis brings its own. */
export interface LogAxis {
  title: string;
  domain: [number, number];
  ticks: { value: number; label: string }[];
}

const MAX_TICKS = 11;

function powerAxis(title: string, values: number[], base: 2 | 10, label: (exponent: number) => string): LogAxis {
  const log = base === 2 ? Math.log2 : Math.log10;
  const power = (exponent: number): number => (base === 2 ? 2 ** exponent : Number(`1e${exponent}`));
  const low = Math.floor(log(Math.min(...values)));
  const high = Math.max(low + 1, Math.ceil(log(Math.max(...values))));
  const step = Math.ceil((high - low + 1) / MAX_TICKS);
  const ticks = [];
  for (let exponent = low; exponent <= high; exponent += step) {
    ticks.push({ value: power(exponent), label: label(exponent) });
  }
  return { title: `${title} (log scale)`, domain: [power(low), power(high)], ticks };
}

export function countAxis(title: string, counts: number[]): LogAxis {
  return powerAxis(title, counts, 10, (exponent) =>
    exponent < 0 || exponent > 12 ? `1e${exponent}` : formatCount(10 ** exponent),
  );
}

/** Ticks at powers of two if the sizes are such, and else at powers of ten. */
export function sizeAxis(title: string, sizes: number[]): LogAxis {
  if (!sizes.every((size) => Number.isInteger(Math.log2(size)))) return countAxis(title, sizes);
  return powerAxis(title, sizes, 2, (exponent) => formatCount(2 ** exponent));
}

export function microsecondAxis(title: string, seconds: number[]): LogAxis {
  return powerAxis(`${title} in µs`, seconds, 10, (exponent) =>
    (10 ** (exponent + 6)).toLocaleString("en-US", { maximumSignificantDigits: 1 }),
  );
}

export function timeAxis(title: string, seconds: number[]): LogAxis {
  return powerAxis(title, seconds, 10, (exponent) =>
    exponent >= 0 ? `${formatCount(10 ** exponent)} s` : formatSeconds(10 ** exponent).replace(/\.0+ /, " "),
  );
}
