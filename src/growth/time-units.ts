const UNITS: [RegExp, number][] = [
  [/^(ns|nsecs?|nanos|nanoseconds?)$/, 1e-9],
  [/^([uμ]s|[uμ]secs?|micros|microseconds?)$/, 1e-6],
  [/^(ms|msecs?|millis|milliseconds?)$/, 1e-3],
  [/^(s|secs?|seconds?)$/, 1],
  [/^minutes?$/, 60],
];

const RATE = /(per[\s_]+|(ops|items|bytes|b)\/)[a-z]+\)?$/i;

/** The seconds in the unit of time that a label ends with, as in "ms", "time_ms", "TimeMs" or "Merge sort (ms)". */
export function secondsPer(label: string): number | undefined {
  if (RATE.test(label)) return undefined;
  // NFKC turns the micro sign into the Greek letter.
  const words = label
    .normalize("NFKC")
    .replace(/(?<=[a-z])[MNU]s$/, " $&")
    .toLowerCase()
    .replace(/(nano|micro|milli)[\s_-]+/, "$1")
    .match(/[\p{L}'’]+/gu);
  return UNITS.find(([pattern]) => pattern.test(words?.at(-1) ?? ""))?.[1];
}
