/** Reads the Boolean part of the Universal Variability Language (UVL). */
import { InputError, quote } from "../../../common/errors.js";
import { formatCount } from "../../../common/format.js";
import { MAX_FILE_VARIABLES } from "../../formats/lines.js";
import { HYPHEN_ADVICE, readAttributes, readConstraint, readReference } from "./constraints.js";
import type { FeatureModel, Group } from "./model.js";
import { invalid, type Statement, statementsOf, unsupported } from "./tokens.js";

/** A line that is still open: the lines indented under it are read by `readChild`. */
interface Block {
  indentation: string;
  /** That of its first child, which the others must share. */
  childIndentation?: string;
  readChild: Reader;
}

/** Reads a line, and returns the reader of the lines under it. */
type Reader = (statement: Statement) => Reader;

const GROUPS = new Map<string, Pick<Group, "min" | "max">>([
  ["mandatory", { min: "all", max: Infinity }],
  ["optional", { min: 0, max: Infinity }],
  ["or", { min: 1, max: Infinity }],
  ["alternative", { min: 1, max: 1 }],
]);
const SECTIONS = ["namespace", "include", "imports", "features", "constraints"];
const OTHER_TYPES = ["Integer", "Real", "String"];

export function parseUvl(text: string): FeatureModel {
  const reader = new ModelReader();
  const blocks: Block[] = [{ indentation: "", readChild: (statement) => reader.readSection(statement) }];
  for (const statement of statementsOf(text)) {
    const { indentation } = statement;
    while (blocks.length > 1 && indentation.length <= blocks[blocks.length - 1].indentation.length) blocks.pop();
    const parent = blocks[blocks.length - 1];
    parent.childIndentation ??= indentation;
    // With tabs on one line and spaces on another, the depth would depend on the editor.
    if (indentation !== parent.childIndentation || !indentation.startsWith(parent.indentation)) {
      throw invalid(statement, "the indentation matches no line above; use the same tabs or spaces throughout");
    }
    blocks.push({ indentation, readChild: parent.readChild(statement) });
    statement.expectEnd();
  }
  return reader.finish();
}

class ModelReader {
  readonly #model: FeatureModel = { names: [], groups: [], constraints: [] };
  readonly #lineOfFeature = new Map<string, number>();

  readSection(statement: Statement): Reader {
    const section = statement.peek().toLowerCase();
    if (!SECTIONS.includes(section)) throw statement.expected("features, constraints, or an indented line");
    statement.take();
    if (section === "features") return (line) => this.#readRoot(line);
    if (section === "constraints") return (line) => this.#readConstraint(line);
    if (section === "imports") return refuseImport;
    // A namespace and the language levels say nothing about the configurations.
    return section === "include" ? skipLine : skipLine(statement);
  }

  finish(): FeatureModel {
    if (this.#model.names.length === 0) {
      throw new InputError('there is no feature; the root goes under a line "features", indented', {
        code: "invalid-uvl",
      });
    }
    const empty = this.#model.groups.find(({ children }) => children.length === 0);
    if (empty) throw invalid(empty, "this group has no features indented under it");
    return this.#model;
  }

  #readConstraint(statement: Statement): Reader {
    this.#model.constraints.push(readConstraint(statement));
    return refuseChild;
  }

  #readRoot(statement: Statement): Reader {
    const [root] = this.#model.names;
    if (root === undefined) return this.#readFeature(statement);
    throw invalid(statement, `a model has one root, which is ${quote(root)}; indent this line further`);
  }

  #readFeature(statement: Statement): Reader {
    const { names, constraints } = this.#model;
    if (GROUPS.has(statement.peek()) || statement.peek() === "[") throw statement.expected("a feature");
    if (/^["\p{L}_]/u.test(statement.peek(1))) {
      if (OTHER_TYPES.includes(statement.peek())) {
        throw unsupported(statement, `this feature has the type ${statement.peek()}; only Boolean models can be read`);
      }
      statement.accept("Boolean");
    }
    const name = readReference(statement);
    if (statement.peek() === "-") throw invalid(statement, HYPHEN_ADVICE);
    if (statement.peek() === "cardinality") {
      throw unsupported(statement, "this feature has a cardinality; only Boolean models can be read");
    }
    if (statement.peek() === "{") for (const constraint of readAttributes(statement)) constraints.push(constraint);
    const earlier = this.#lineOfFeature.get(name);
    if (earlier) throw invalid(statement, `there is already a feature ${quote(name)}, on line ${earlier}`);
    if (names.length === MAX_FILE_VARIABLES) {
      throw invalid(statement, `the model is over the limit of ${formatCount(MAX_FILE_VARIABLES)} features`);
    }
    this.#lineOfFeature.set(name, statement.line);
    const feature = names.push(name) - 1;
    return (line) => this.#readGroup(line, feature);
  }

  #readGroup(statement: Statement, parent: number): Reader {
    const group: Group = { line: statement.line, parent, children: [], ...readBounds(statement) };
    this.#model.groups.push(group);
    return (line) => {
      group.children.push(this.#model.names.length);
      return this.#readFeature(line);
    };
  }
}

function readBounds(statement: Statement): Pick<Group, "min" | "max"> {
  const named = GROUPS.get(statement.peek().toLowerCase());
  if (named) {
    statement.take();
    return named;
  }
  if (!statement.accept("[")) throw statement.expected("mandatory, optional, or, alternative, or such as [1..2]");
  const min = readNumber(statement);
  let max = min;
  if (statement.accept("..")) max = statement.accept("*") ? Infinity : readNumber(statement);
  statement.expect("]");
  if (max < min) throw invalid(statement, `a group cannot have at least ${min} and at most ${max} features`);
  return { min, max };
}

function readNumber(statement: Statement): number {
  if (!/^\d+$/.test(statement.peek())) throw statement.expected("a whole number");
  return Number(statement.take().text);
}

function skipLine(statement: Statement): Reader {
  while (statement.peek() !== "") statement.take();
  return refuseChild;
}

function refuseChild(statement: Statement): never {
  throw invalid(statement, "this line is indented too far");
}

function refuseImport(statement: Statement): never {
  throw unsupported(statement, "imports are not supported; put the whole model in one file");
}
