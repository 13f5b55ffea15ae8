/** From what the user gave to a function and its counts. */
import { type Bdd, compileCnf, countCnf, InputError, Manager } from "../../../src/bdd/index.js";
import { formatDecimal, parseClauses, parseExpression } from "../../../src/bdd/internal.js";
import { formatCount, plural } from "../../../src/common/format.js";
import { MAX_MEGABYTES, MAX_NODES, MAX_SECONDS, MAX_VARIABLES } from "./limits.js";

export type Source = { expression: string; byName: boolean } | { file: File };

/** The results that do not depend on the variable order. */
export interface Facts {
  names: string[];
  count: bigint;
  projected?: { variables: number; count: bigint };
  weighted?: string;
  warnings: string[];
}

export interface Built {
  f: Bdd;
  facts: Facts;
}

const LIMITS = { maxNodes: MAX_NODES, timeout: MAX_SECONDS };

export async function build(source: Source): Promise<Built> {
  return "file" in source
    ? buildFile(await readText(source.file), source.file.name)
    : buildExpression(source.expression, source.byName);
}

function buildExpression(expression: string, byName: boolean): Built {
  const names = [...new Set(parseExpression([expression]).flatMap((step) => (step.kind === "name" ? step.name : [])))];
  checkVariables(names.length);
  if (byName) names.sort(new Intl.Collator("en", { numeric: true }).compare);
  const f = new Manager({ ...LIMITS, variables: names }).parse(expression);
  return { f, facts: { names, count: f.count(), warnings: [] } };
}

function buildFile(text: string, fileName: string): Built {
  const cnf = parseClauses(text, fileName);
  const { names, warnings, projection } = cnf;
  checkVariables(names.length);
  const f = compileCnf(cnf, LIMITS);
  const { count, projectedCount = 0n, weightedCount } = countCnf(f, cnf);
  const projected = projection && { variables: projection.length, count: projectedCount };
  return { f, facts: { names, count, projected, weighted: weightedCount && formatDecimal(weightedCount), warnings } };
}

async function readText(file: File): Promise<string> {
  if (file.size > MAX_MEGABYTES * 1e6) {
    throw new InputError(`it is over this page's limit of ${MAX_MEGABYTES} MB; abax bdd count reads larger files`);
  }
  const bytes = await file.arrayBuffer().catch(() => {
    throw new InputError("it is a folder, or has changed since it was chosen; choose the file again");
  });
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new InputError("it is not UTF-8 text; unpack it if it is compressed, or save it as UTF-8");
  }
}

function checkVariables(count: number): void {
  if (count <= MAX_VARIABLES) return;
  throw new InputError(`it has ${plural(count, "variable")}, and this page takes ${formatCount(MAX_VARIABLES)}`);
}
