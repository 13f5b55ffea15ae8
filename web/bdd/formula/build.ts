/** From what the user gave to a function and its counts. */
import { InputError, loadDddmp, Manager } from "../../../src/bdd/index.js";
import { formatDecimal, parseExpression } from "../../../src/bdd/internal.js";
import { countFormula, readFormula, type ReadOptions } from "../../../src/bdd/models/index.js";
import { isDddmp, namesOf } from "../../../src/bdd/models/internal.js";
import { plural } from "../../../src/common/format.js";
import { buildCircuit, isCircuit } from "./build-circuit.js";
import { buildFaultTree, isFaultTree } from "./build-fault-tree.js";
import { type Built, checkVariables, type Facts, LIMITS } from "./built.js";
import { type DecodedFile, decodeFile } from "./decode-file.js";
import type { ExpressionSource, Source } from "./source.js";
import { importsAmong, isUvlFile, mainModel } from "./uvl-files.js";

export async function build(source: Source): Promise<Built> {
  if ("expression" in source) return buildExpression(source);
  const files = await Promise.all(source.files.map(decodeFile));
  const built = buildFiles(files, source.chosen);
  checkVariables(built.facts.names.length);
  return built;
}

function buildExpression({ expression, byName }: ExpressionSource): Built {
  const names = [...new Set(parseExpression([expression]).flatMap((step) => (step.kind === "name" ? step.name : [])))];
  checkVariables(names.length);
  if (byName) names.sort(new Intl.Collator("en", { numeric: true }).compare);
  const f = new Manager({ ...LIMITS, variables: names }).parse(expression);
  return { f, facts: { names, count: f.count(), figures: [], warnings: [] } };
}

function buildFiles(files: DecodedFile[], chosen: number | undefined): Built {
  if (files.every(isFaultTree)) return buildFaultTree(files, chosen);
  if (files.every(isUvlFile)) return buildFormula(mainModel(files), { readImport: importsAmong(files) });
  const graph = files.find(({ name }) => /\.nnf(\.gz)?$/i.test(name));
  const companion = files.find(({ name }) => name === `${graph?.name.replace(/\.gz$/i, "")}.json`);
  if (graph && companion && files.length === 2) return buildFormula(graph, { companion: companion.bytes });
  if (files.length > 1) {
    throw new InputError("give one file, unless it is a fault tree, a UVL model or an .nnf file with its companion");
  }
  const [file] = files;
  if (isDddmp(file.bytes)) return buildDddmp(file, chosen);
  return isCircuit(file) ? buildCircuit(file, chosen) : buildFormula(file);
}

function buildDddmp({ bytes }: DecodedFile, chosen = 0): Built {
  const roots = loadDddmp(bytes, LIMITS);
  const f = roots[chosen];
  if (!f) throw new InputError("it holds no function");
  // Sifting would otherwise look for an order that suits all the roots together.
  for (const root of roots) if (root !== f) root.dispose();
  const functions = { label: "Function", names: roots.map((_, i) => `Root ${i + 1}`), chosen };
  return { f, facts: { names: namesOf(f), count: f.count(), figures: [], functions, warnings: [] } };
}

/** Reads CNF, UVL, a d-DNNF or a diagram that BuDDy saved. */
function buildFormula(
  { name, bytes, text }: DecodedFile,
  beside: ReadOptions = { readImport: importsAmong([]) },
): Built {
  // A DIMACS header tells the number of variables, so too many are refused before the build.
  checkVariables(Number(/^p cnf +(\d+)/m.exec(text)?.[1] ?? 0));
  const warnings: string[] = [];
  const formula = readFormula(bytes, {
    ...LIMITS,
    fileName: name,
    ...beside,
    onWarning: (warning) => warnings.push(warning),
  });
  const { names, projection, split } = formula;
  const { count, projectedCount = 0n, weightedCount } = countFormula(formula);
  const figures: Facts["figures"] = [];
  if (projection)
    figures.push({ title: `Projected onto ${plural(projection.length, "variable")}`, value: projectedCount });
  if (weightedCount) {
    const decimal = formatDecimal(weightedCount);
    const title = `Weighted count${projection ? " of the projection" : ""}`;
    figures.push({ title, value: /^\d+$/.test(decimal) ? BigInt(decimal) : decimal });
  }
  return { f: split ? undefined : formula.f, facts: { names, count, figures, warnings } };
}
