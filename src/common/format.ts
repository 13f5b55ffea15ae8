/** 47952 → "47,952" */
export function formatCount(count: number | bigint): string {
  return count.toLocaleString("en-US");
}

/** A duration to three figures, in the unit that suits it: "41.3 ns", "2.50 s". */
export function formatSeconds(seconds: number): string {
  const units = [
    ["h", 3600],
    ["min", 60],
    ["s", 1],
    ["ms", 1e-3],
    ["µs", 1e-6],
  ] as const;
  const [unit, size] = units.find(([, size]) => Number(seconds.toPrecision(3)) >= size) ?? ["ns", 1e-9];
  const value = Number((seconds / size).toPrecision(3));
  return `${value >= 100 ? formatCount(value) : value.toPrecision(3)} ${unit}`;
}

/** A duration as a number of microseconds, to three figures: "0.0413", "2,500,000". */
export function formatMicroseconds(seconds: number): string {
  return (seconds * 1e6).toLocaleString("en-US", { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });
}

/** "1 game", "2 games" */
export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : nouns}`;
}

/** Rows as aligned columns. `align` has one letter a column, `l` or `r`; missing ones are `l`. */
export function formatTable(rows: readonly (readonly string[])[], align = ""): string {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [i, cell] of row.entries()) widths[i] = Math.max(widths[i] ?? 0, cell.length);
  }
  const pad = (cell: string, i: number): string =>
    align[i] === "r" ? cell.padStart(widths[i]) : cell.padEnd(widths[i]);
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}
