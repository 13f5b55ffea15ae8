/**
 * A compiled formula, saved for a quick start. The graph is in d4's form, whose readers allow no comments, so the names
 * and the rest go in a companion file of JSON. A checksum of both tells when they do not belong together.
 */
import { InputError } from "../../common/errors.js";
import type { Cnf } from "./cnf/cnf.js";
import type { Fraction } from "./cnf/fraction.js";
import { formatD4, parseD4, parseSavedD4 } from "./dnnf/d4-format.js";
import type { Graph } from "./dnnf/graph.js";

/** What a file says of its formula, besides the formula itself. */
export type Description = Pick<Cnf, "names" | "tree" | "projection" | "weights" | "multiplier">;

export interface NnfFiles {
  nnf: string;
  /** The commands keep it in FILE.nnf.json. */
  companion: string;
}

/** A fraction is written as "1/3". */
interface Companion extends Pick<Description, "names" | "tree" | "projection"> {
  version: number;
  /** With those that Abax added after the named ones. */
  variables: number;
  weights?: [variable: number, ifFalse: string, ifTrue: string][];
  multiplier?: string;
}

const VERSION = 1;

export function formatNnf(graph: Graph, { names, tree, projection, weights, multiplier }: Description): NnfFiles {
  const write = ({ numerator, denominator }: Fraction): string => `${numerator}/${denominator}`;
  const nnf = formatD4(graph);
  const content: Companion = {
    version: VERSION,
    variables: graph.literalCount / 2,
    names,
    tree,
    projection,
    weights: weights && [...weights].map(([variable, [ifFalse, ifTrue]]) => [variable, write(ifFalse), write(ifTrue)]),
    multiplier: multiplier && write(multiplier),
  };
  return { nnf, companion: `${JSON.stringify({ ...content, checksum: checksumOf(nnf, content) })}\n` };
}

export function parseNnf(
  nnf: string,
  { companion, variables }: { companion?: string; variables?: number },
  onWarning?: (message: string) => void,
): Description & { graph: Graph } {
  if (/^[ \t]*nnf\s/im.test(nnf)) {
    throw new InputError("it is a d-DNNF in c2d's form, and only d4's can be read", { code: "unknown-format" });
  }
  if (companion === undefined) {
    const graph = parseD4(nnf, variables);
    const count = graph.literalCount / 2;
    if (variables === undefined) {
      onWarning?.(`it has no companion file, so its variables are x1 to x${count}, the highest that it uses`);
    }
    return { graph, names: Array.from({ length: count }, (_, variable) => `x${variable + 1}`) };
  }
  if (variables !== undefined) throw new InputError("its companion file gives the number of variables already");
  const content = parseCompanion(companion, nnf);
  const { names, tree, projection, weights, multiplier } = content;
  const read = (text: string): Fraction => {
    const [numerator, denominator] = text.split("/").map(BigInt);
    return { numerator, denominator };
  };
  return {
    graph: parseSavedD4(nnf, content.variables),
    names,
    tree,
    projection,
    weights:
      weights && new Map(weights.map(([variable, ifFalse, ifTrue]) => [variable, [read(ifFalse), read(ifTrue)]])),
    multiplier: multiplier === undefined ? undefined : read(multiplier),
  };
}

function parseCompanion(text: string, nnf: string): Companion {
  const refusal = (reason: string): InputError =>
    new InputError(`its companion file ${reason}`, { code: "invalid-companion" });
  let parsed: Companion & { checksum: number };
  try {
    parsed = { ...(JSON.parse(text) as typeof parsed) };
  } catch {
    throw refusal("is not JSON; save the model again");
  }
  const { checksum, ...content } = parsed;
  if (content.version > VERSION) throw refusal(`has version ${content.version}, which needs a newer Abax`);
  if (checksum === checksumOf(nnf, content)) return content;
  throw refusal("belongs to another graph, or one of the two has been changed; save the model again");
}

/** FNV-1a. An editor or a version control system may change the white space of either file. */
function checksumOf(nnf: string, content: Companion): number {
  const text = `${nnf.replace(/\s{2,}|[^\S ]/g, " ").trim()}${JSON.stringify(content)}`;
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}
