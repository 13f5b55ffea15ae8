/** The CSV files of hyperfine, JMH and Google Benchmark. Each becomes three columns: name, size and time. */
import { InputError, quote } from "../../common/errors.js";
import { type Row, sameName } from "../../common/table/rows.js";
import { type Column, isSizeHeading } from "./columns.js";
import { parseSize } from "./values.js";

/** A row's cells by their headings. */
type Fields = Record<string, string | undefined>;

/** The different cells in each column. */
type Seen = Record<string, Set<string | undefined>>;

interface Run {
  /** With its unit. Empty if the run failed. */
  time: string;
  /** What may be the size. */
  parameters: Fields;
  /** The candidate's name, once it is known which parameter is the size. */
  name: (size: string) => string;
}

interface Tool {
  heading: RegExp;
  /** Gives nothing for a row that only sums up others. */
  read: (fields: Fields, seen: Seen) => Run | undefined;
}

function withPrefix(fields: Fields, prefix: string): Fields {
  const entries = Object.entries(fields).filter(([key, value]) => key.startsWith(prefix) && value);
  return Object.fromEntries(entries.map(([key, value]) => [key.slice(prefix.length), value]));
}

function describeOthers(parameters: Fields, size: string): string[] {
  return Object.entries(parameters).flatMap(([key, value]) => (key === size ? [] : `${key}=${value}`));
}

function readHyperfine(fields: Fields): Run {
  const { command = "", median = fields.time_wall_clock_median, time_wall_clock_unit: unit = "s" } = fields;
  const named = withPrefix(fields, "parameter_");
  // Commands that were typed out one by one have their sizes only in their text.
  const typed = (command.match(/\d+/g) ?? []).map((digits, i): [string, string] => [`number ${i + 1}`, digits]);
  const hasNamed = Object.keys(named).length > 0;
  return {
    time: `${median} ${unit}`,
    parameters: hasNamed ? named : Object.fromEntries(typed),
    name: (size) => {
      let count = 0;
      const text = command.replace(/\d+/g, (digits) => (`number ${++count}` === size ? "{n}" : digits));
      // With --command-name, the text does not show the parameters.
      const hidden = Object.fromEntries(Object.entries(named).filter(([, value = ""]) => !command.includes(value)));
      return [text, ...describeOthers(hidden, size)].join(" ");
    },
  };
}

function readJmh(fields: Fields, seen: Seen): Run | undefined {
  const { Benchmark: benchmark = "", Score: score, Unit: unit } = fields;
  // A profiler's figures and percentiles follow the benchmark's name and a colon.
  if (benchmark.includes(":")) return undefined;
  const parameters = withPrefix(fields, "Param: ");
  const settings = ["Mode", "Threads"].filter((key) => seen[key].size > 1);
  return {
    time: score === "NaN" ? "" : `${score} ${unit}`,
    parameters,
    name: (size) =>
      [benchmark, ...describeOthers(parameters, size), ...settings.map((key) => `${key}=${fields[key]}`)].join(" "),
  };
}

/** Names are such as BM_sort/1024/8, BM_sort/size:1024/threads:2 and BM_sort/1024/real_time_mean. */
function readGoogleBenchmark(fields: Fields, seen: Seen): Run | undefined {
  const [, name, aggregate] = /^(.*?)(?:_(mean|median|stddev|cv|BigO|RMS))?$/s.exec(fields.name ?? "") ?? [];
  // The median stands in for the repetitions if only the aggregates were saved.
  if (aggregate && (aggregate !== "median" || seen.name.has(name))) return undefined;
  const parts = name.split("/");
  let count = 0;
  const keys = parts.map((part) => {
    if (/^\d+$/.test(part)) return `argument ${++count}`;
    return /^(?!(?:iterations|repeats|threads):)([^:]+):\d+$/.exec(part)?.[1];
  });
  const time = parts.includes("real_time") || parts.includes("manual_time") ? fields.real_time : fields.cpu_time;
  return {
    time: time ? `${time} ${fields.time_unit ?? "ns"}` : "",
    parameters: Object.fromEntries(keys.flatMap((key, i) => (key ? [[key, parts[i].split(":").at(-1)]] : []))),
    name: (size) => parts.filter((_, i) => keys[i] !== size).join("/"),
  };
}

const TOOLS: Tool[] = [
  { heading: /^command,(mean,stddev,median,|.*time_wall_clock_median)/, read: readHyperfine },
  { heading: /^Benchmark,Mode,Threads,Samples,Score,/, read: readJmh },
  { heading: /^name,iterations,real_time,cpu_time\b/, read: readGoogleBenchmark },
];

function findSizeParameter(runs: Run[], chosen?: string): string {
  const valuesOf = (key: string): string[] => runs.flatMap(({ parameters }) => parameters[key] ?? []);
  const keys = [...new Set(runs.flatMap(({ parameters }) => Object.keys(parameters)))];
  const whole = keys.filter((key) => valuesOf(key).every((text) => parseSize(text) !== undefined));
  if (whole.length === 0)
    throw new InputError("the benchmarks have no whole number as a parameter, so they have no size");
  const named = whole.filter((key) => (chosen === undefined ? isSizeHeading(key) : sameName(key, chosen)));
  const varying = whole.filter((key) => new Set(valuesOf(key)).size > 1);
  const found = named.length > 0 || chosen !== undefined ? named : varying;
  if (found.length === 1) return found[0];
  const flags = whole.map((key) => `--size-column ${quote(key)}`);
  throw new InputError(`cannot tell which parameter is the size; give ${flags.join(" or ")}`, {
    code: "ambiguous-size",
  });
}

/** Undefined if none of the tools wrote the rows. */
export function readToolColumns(rows: Row[], sizeColumn: string | undefined, warnings: string[]): Column[] | undefined {
  const toolOf = ({ cells }: Row): Tool | undefined => TOOLS.find(({ heading }) => heading.test(cells.join()));
  const header = rows.find(toolOf);
  const tool = header && toolOf(header);
  if (!header || !tool) return undefined;
  const body = rows.filter((row) => row.line > header.line && row.cells.join() !== header.cells.join());
  const all = body.map(({ cells }): Fields => Object.fromEntries(header.cells.map((key, i) => [key, cells[i] ?? ""])));
  const seen = Object.fromEntries(header.cells.map((key) => [key, new Set(all.map((fields) => fields[key]))]));
  const runs = body.flatMap(({ line }, i) => {
    const run = tool.read(all[i], seen);
    return run ? { ...run, line } : [];
  });
  const size = findSizeParameter(runs, sizeColumn);
  const sized = runs.filter(({ parameters }) => parameters[size] !== undefined);
  const unsized = new Set(runs.filter(({ parameters }) => parameters[size] === undefined).map((run) => run.name(size)));
  if (unsized.size > 0) warnings.push(`left out for having no size: ${[...unsized].map(quote).join(", ")}`);
  return [
    { heading: "name", cells: sized.map(({ name, line }) => ({ text: name(size), line })) },
    { heading: "n", cells: sized.map(({ parameters, line }) => ({ text: parameters[size] ?? "", line })) },
    { heading: "time", cells: sized.map(({ time, line }) => ({ text: time, line })) },
  ];
}
