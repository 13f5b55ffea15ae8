/** Fits measurements that were made elsewhere and saved as a table. */
import { InputError, quote } from "../common/errors.js";
import { formatCount } from "../common/format.js";
import { displayName, readText } from "../common/node/read-text.js";
import { checkDialect, type DecimalMark } from "../common/table/dialect.js";
import { allRows, findDelimiter, type Row, sampleOf, splitRows } from "../common/table/rows.js";
import { MAX_SIZES } from "./defaults.js";
import { chooseCandidates, type GrowthOptions } from "./options.js";
import { fitMeasurements, type Growth, type Measurement, predict } from "./results.js";
import { readToolColumns } from "./table/benchmark-tools.js";
import { type Column, findRoles, isCountHeading, isTimeColumn, readColumns, type Roles } from "./table/columns.js";
import { type Cell, findDecimalMark, isMissing, isNumber, parseSize, parseValue } from "./table/values.js";
import { median } from "./timing/median.js";

const MAX_CHARACTERS = 1_000_000;
const MAX_TABLE_SIZES = 5 * MAX_SIZES;
const MAX_COLUMNS = 2 * MAX_TABLE_SIZES;
const MAX_NAME_LENGTH = 1000;
const MIN_SIZES = 3;

interface Sample {
  name: string;
  n: number;
  /** As the table has it. `scale` makes seconds of a time. */
  amount: number;
  scale?: number;
  isCount: boolean;
}

export function isTableFile(file: string): boolean {
  return file === "-" || /\.(csv|tsv|txt|dat)$/i.test(file);
}

/** Spaces split the cells only if they give rows of numbers and no other delimiter does. */
function delimiterOf(text: string): string {
  const found = findDelimiter(text) ?? " ";
  const givesNumbers = (delimiter: string): boolean =>
    splitRows(sampleOf(text), delimiter).rows.some(({ cells }) => cells.filter(isNumber).length > 1);
  return found === "," && !givesNumbers(found) && givesNumbers(" ") ? " " : found;
}

function rowsIn(text: string, delimiter: string): Row[] {
  // gnuplot's files have their header in a comment, and Markdown draws a rule under it.
  const rows = allRows(delimiter === " " ? text.replace(/^# /gm, "") : text, delimiter);
  if (rows.some(({ cells }) => cells.length > MAX_COLUMNS))
    throw new InputError(`the limit is ${formatCount(MAX_COLUMNS)} columns`);
  return rows.filter(({ cells }) => !cells.every((cell) => /^[-:=+`]*$/.test(cell)));
}

/** Beside names, the columns are kinds of measurement, and a result has only one kind. */
function columnsToFit({ names, measurements }: Roles, counts: boolean, warnings: string[]): Column[] {
  const wanted = measurements.filter((column) => isTimeColumn(column) !== counts);
  if ((names.length === 0 && !counts) || wanted.length === 0) return measurements;
  const rest = measurements.filter((column) => !wanted.includes(column)).map(({ heading }) => quote(heading));
  if (rest.length > 0 && !counts) warnings.push(`only the times were fitted; --counts fits ${rest.join(", ")} instead`);
  return wanted;
}

function sizeIn({ text, line }: Cell, mark: DecimalMark): number {
  if (text === "") throw new InputError(`line ${line}: the row has no size`);
  const n = parseSize(text, [mark]) ?? 0;
  if (n < 1) throw new InputError(`line ${line}: the size ${quote(text)} is not a whole number of 1 or more`);
  return n;
}

/** A name may hold its size, as "./sort 1000" does. Of the ways to put {n} there, the one that most rows share is right. */
function namesIn({ heading, cells }: Column, sizes: number[]): string[] {
  const skip = `--skip-column ${quote(heading)}`;
  const sizesByForm = new Map<string, Set<number>>();
  const forms = cells.map(({ text, line }, row) => {
    if (text === "")
      throw new InputError(`line ${line}: the row has no name under ${quote(heading)}; fill it in, or give ${skip}`);
    if (text.length > MAX_NAME_LENGTH)
      throw new InputError(`line ${line}: the name has over ${formatCount(MAX_NAME_LENGTH)} characters`);
    // growth.csv puts an apostrophe before a name that a spreadsheet would take for a formula.
    const name = text.normalize().replace(/^'(?=[=+@-])/, "");
    const size = new RegExp(`(?<!\\d)${BigInt(sizes[row])}(?!\\d)`, "g");
    const singly = [...name.matchAll(size)].map(
      (hit) => `${name.slice(0, hit.index)}{n}${name.slice(hit.index + hit[0].length)}`,
    );
    const own = [name, name.replace(size, "{n}"), ...singly];
    for (const form of own) sizesByForm.set(form, (sizesByForm.get(form) ?? new Set<number>()).add(sizes[row]));
    return own;
  });
  const reach = (form: string): number => sizesByForm.get(form)?.size ?? 0;
  const names = forms.map((own) => own.reduce((best, form) => (reach(form) > reach(best) ? form : best)));
  if (heading !== "name" && new Set(sizes).size > 1 && names.every((name) => reach(name) === 1)) {
    throw new InputError(
      `no name under ${quote(heading)} has more than one size; if these are not candidates, give ${skip}`,
    );
  }
  const isSetting = names.every(isNumber) && heading !== "name";
  return isSetting ? names.map((name) => `${heading}=${name}`) : names;
}

/** Each cell's amount and unit, or nothing where it has no measurement. */
function valuesIn(
  column: Column,
  mark: DecimalMark,
  warnings: string[],
): (Pick<Sample, "amount" | "scale"> | undefined)[] {
  const { heading, cells } = column;
  const values = cells.map(({ text }) => parseValue(text, mark));
  const scale = column.scale ?? (values.some((value) => value?.hasUnit) ? 1 : undefined);
  const word = cells.find(({ text }) => text !== "" && isMissing(text));
  if (word) warnings.push(`line ${word.line}: ${quote(word.text)} under ${quote(heading)} is taken as no measurement`);
  return cells.map(({ text, line }, row) => {
    if (isMissing(text)) return undefined;
    const refusal = (fault: string): InputError => new InputError(`line ${line}: ${quote(text)} ${fault}`);
    const value = values[row];
    if (!value && parseValue(text, mark === "." ? "," : ".")) throw refusal(`does not fit the decimal mark "${mark}"`);
    if (!value) throw refusal(`is not a number or a time; correct it, or give --skip-column ${quote(heading)}`);
    if (value.amount < 0) throw refusal("is negative");
    if (!value.hasUnit && value.amount > 0 && scale !== column.scale)
      throw refusal("has no unit, but others beside it do");
    return { amount: value.hasUnit ? value.amount / (scale ?? 1) : value.amount, scale };
  });
}

function readSamples(contents: string, options: GrowthOptions, warnings: string[]): Sample[] {
  checkDialect(options);
  const text = contents.replace(/\r\n?/g, "\n");
  const { delimiter = delimiterOf(text), decimal, sizeColumn, skipColumn, counts = false } = options;
  const rows = rowsIn(text, delimiter);
  if (rows.length === 0) throw new InputError("the table has no rows of numbers");
  const ofTool = readToolColumns(rows, sizeColumn, warnings);
  const roles = ofTool
    ? findRoles(ofTool)
    : findRoles(readColumns(rows, delimiter === " ", warnings), sizeColumn, skipColumn);
  const columns = columnsToFit(roles, counts, warnings);
  const mark = findDecimalMark(
    columns.flatMap(({ cells }) => cells),
    roles.size.cells,
    { decimal, delimiter },
  );
  const sizes = roles.size.cells.map((cell) => sizeIn(cell, mark));
  const names = roles.names.map((column) => namesIn(column, sizes));
  return columns.flatMap((column) =>
    valuesIn(column, mark, warnings).flatMap((value, row) => {
      const parts = names.map((each) => each[row]);
      if (parts.length === 0 || columns.length > 1) parts.push(column.heading);
      return value
        ? { ...value, name: parts.join(" "), n: sizes[row], isCount: counts || isCountHeading(column.heading) }
        : [];
    }),
  );
}

function unitOf(samples: Sample[]): Growth["unit"] {
  if (samples.every(({ isCount }) => isCount)) return "operations";
  return samples.every(({ scale }) => scale !== undefined) ? "seconds" : "unknown";
}

function measurementsOf(name: string, all: Sample[], unit: Growth["unit"]): Measurement[] {
  const bySize = new Map<number, number[]>();
  for (const { n, amount, scale = 1 } of all.filter((sample) => sample.name === name)) {
    const samples = bySize.get(n) ?? [];
    samples.push(unit === "seconds" ? amount * scale : amount);
    bySize.set(n, samples);
  }
  if (bySize.size > MAX_TABLE_SIZES) throw new InputError(`the limit is ${MAX_TABLE_SIZES} sizes`);
  return [...bySize].sort(([a], [b]) => a - b).map(([n, samples]) => ({ name, n, value: median(samples), samples }));
}

export async function fitTable(file: string, options: GrowthOptions): Promise<Growth> {
  const warnings: string[] = [];
  const all = readSamples(await readText(file, MAX_CHARACTERS), options, warnings);
  const names = chooseCandidates(displayName(file), [...new Set(all.map(({ name }) => name))], options.only);
  const chosen = all.filter(({ name, n }) => names.includes(name) && (options.sizes?.includes(n) ?? true));
  const unit = unitOf(chosen);
  const measurements = names.flatMap((name) => measurementsOf(name, chosen, unit));
  if (measurements.length === 0) throw new InputError(`${displayName(file)} has none of the sizes given`);
  // Counts that differ between repeats, or are averages, come from random inputs and are not exact.
  const isExact = measurements.every(({ samples }) => samples.every((x) => Number.isInteger(x) && x === samples[0]));
  const fits = fitMeasurements(measurements, unit === "operations" && isExact);
  const tooShort = names.filter((name) => measurements.filter((each) => each.name === name).length < MIN_SIZES);
  const hasZeros = unit !== "operations" && measurements.some(({ samples }) => samples.includes(0));
  return {
    unit,
    source: "table",
    fits,
    measurements,
    predictions: predict(fits, options.predict),
    failures: [],
    disagreements: [],
    warnings: [
      ...warnings,
      ...tooShort.map((name) => `${quote(name)} has under ${MIN_SIZES} sizes, too few for a law`),
      ...(hasZeros ? ["values of 0 were left out of the fit; use a finer clock"] : []),
    ],
  };
}
