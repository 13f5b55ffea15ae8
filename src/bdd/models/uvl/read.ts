/** Reads a model in the Universal Variability Language (UVL), with the files that it imports. */
import { describeValue } from "../../../common/arguments.js";
import { InputError, quote } from "../../../common/errors.js";
import { formatCount } from "../../../common/format.js";
import { MAX_FILE_VARIABLES } from "../../formats/lines.js";
import type { Cnf } from "../cnf/cnf.js";
import { HYPHEN_ADVICE, readAttributes, readExpression, readReference, toAttributes } from "./constraints.js";
import type { Feature, FeatureGroup, FeatureModel, Place, ReadImport, Reference, Scope } from "./model.js";
import { toCnf } from "./to-cnf.js";
import { describePlace, invalid, MAX_NESTING, type Statement, statementsOf, unsupported } from "./tokens.js";

/** A line that is still open: the lines indented under it are read by `readChild`. */
interface Block {
  indentation: string;
  /** That of its first child, which the others must share. */
  childIndentation?: string;
  readChild: Reader;
}

/** Reads a line, and returns the reader of the lines under it. */
type Reader = (statement: Statement) => Reader;

interface Import {
  path: string;
  place: Place;
  isInTree: boolean;
}

/** What the readers of a model's files share. */
interface Files {
  readImport?: ReadImport;
  /** A file counts each time that it is imported, since a few small files can multiply into a huge model. */
  total: { imports: number; characters: number; tokens: number };
}

/** The bounds that depend on a group's size are set once the whole model is read. */
const GROUPS: Omit<FeatureGroup, "features">[] = [
  { kind: "mandatory", min: 0, max: Infinity },
  { kind: "optional", min: 0, max: Infinity },
  { kind: "or", min: 1, max: Infinity },
  { kind: "alternative", min: 1, max: 1 },
];
const SECTIONS = ["namespace", "include", "imports", "features", "constraints"];
const TYPES: Feature["type"][] = ["Boolean", "Integer", "Real", "String"];
const MAX_IMPORTS = 10_000;
const MAX_IMPORTED_CHARACTERS = 100_000_000;
/** This also limits how deep imports go, which links between folders could make endless. */
const MAX_PREFIX_LENGTH = 500;

/** The caller has turned any bytes from `readImport` into text. */
export function readUvl(text: string, readImport?: ReadImport): Cnf {
  const model = emptyModel();
  const files = { readImport, total: { imports: 0, characters: 0, tokens: 0 } };
  new FileReader(model, files, [], { prefix: "" }).read(text, 1);
  for (const { place, group } of model.groups) {
    if (group.features.length === 0) throw invalid(place, "this group has no features indented under it");
    if (group.kind === "mandatory") group.min = group.features.length;
    if (group.max === Infinity) group.max = group.features.length;
  }
  return toCnf(model);
}

/** The paths that one file imports, for a caller that must tell which of several files is the main one. */
export function importedPaths(text: string, file: string): string[] {
  const paths: string[] = [];
  const readLine: Reader = (statement) => {
    paths.push(pathOf(readReference(statement)));
    return skipLine(statement);
  };
  const skip: Reader = (statement) => (skipLine(statement), skip);
  readBlocks(statementsOf(text, file), (statement) => {
    const isImports = statement.peek().toLowerCase() === "imports";
    skipLine(statement);
    return isImports ? readLine : skip;
  });
  return paths;
}

function emptyModel(): FeatureModel {
  return { features: [], variables: new Map(), places: [], groups: [], constraints: [], warnings: [] };
}

function readBlocks(statements: Iterable<Statement>, readSection: Reader): void {
  const blocks: Block[] = [{ indentation: "", readChild: readSection }];
  for (const statement of statements) {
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
}

/** Adds one file to a model. An imported file is read where its root stands in the tree. */
class FileReader {
  /** By alias. */
  readonly #imports = new Map<string, Import>();

  constructor(
    private readonly model: FeatureModel,
    private readonly files: Files,
    /** The imported files that lead here, with this one last. */
    private readonly paths: string[],
    private readonly scope: Scope,
  ) {}

  /** Returns the file's root, which is at this depth of the whole tree. */
  read(text: string, depth: number): Feature {
    const file = this.paths.at(-1);
    readBlocks(statementsOf(text, file, this.files.total), (statement) => this.#readSection(statement, depth));
    if (!this.scope.root) {
      const message = `there is no feature${file ? ` in ${file}` : ""}; the root goes under a line "features", indented`;
      throw new InputError(message, { code: "invalid-uvl" });
    }
    for (const [alias, unused] of this.#imports) {
      if (unused.isInTree) continue;
      const { name } = this.#readImported(alias, unused, emptyModel(), 1);
      const missing = `${quote(name.slice(this.scope.prefix.length))} is not in the tree`;
      this.model.warnings.push(`${describePlace(unused.place)}: this import adds nothing, since ${missing}`);
    }
    return this.scope.root;
  }

  #readSection(statement: Statement, depth: number): Reader {
    const section = statement.peek().toLowerCase();
    if (!SECTIONS.includes(section)) throw statement.expected("features, constraints, or an indented line");
    statement.take();
    if (section === "features") return (line) => this.#readRoot(line, depth);
    if (section === "constraints") return (line) => this.#readConstraint(line);
    if (section === "imports") return (line) => this.#readImportLine(line);
    // A namespace and the language levels say nothing about the configurations.
    return section === "include" ? skipLine : skipLine(statement);
  }

  #readImportLine(statement: Statement): Reader {
    if (this.scope.root) throw invalid(statement, "imports go above the features");
    const name = readReference(statement);
    if (statement.peek() === "-") throw invalid(statement, HYPHEN_ADVICE);
    const alias = (statement.accept("as") ? readReference(statement) : name).names.join(".");
    if (this.#imports.has(alias)) throw invalid(statement, `there is already an import named ${quote(alias)}`);
    checkLimit(statement, ++this.files.total.imports, MAX_IMPORTS, "imports");
    const folder = this.paths.at(-1)?.replace(/[^/]*$/, "") ?? "";
    this.#imports.set(alias, { path: folder + pathOf(name), place: name.place, isInTree: false });
    return refuseChild;
  }

  #readImported(alias: string, { path, place }: Import, model: FeatureModel, depth: number): Feature {
    const paths = [...this.paths, path];
    if (this.paths.includes(path)) {
      throw invalid(place, `the imports form a circle: ${paths.slice(paths.indexOf(path)).join(" imports ")}`);
    }
    const prefix = `${this.scope.prefix}${alias}.`;
    const { total } = this.files;
    checkLimit(place, prefix.length, MAX_PREFIX_LENGTH, "characters of aliases before a name");
    const text = importedText(path, place, this.files.readImport);
    checkLimit(place, (total.characters += text.length), MAX_IMPORTED_CHARACTERS, "imported characters");
    return new FileReader(model, this.files, paths, { prefix }).read(text, depth);
  }

  #readConstraint(statement: Statement): Reader {
    this.model.constraints.push({ place: statement.next, expression: readExpression(statement), scope: this.scope });
    return refuseChild;
  }

  #readRoot(statement: Statement, depth: number): Reader {
    const { root } = this.scope;
    if (root) throw invalid(statement, `a model has one root, which is ${quote(root.name)}; indent this line further`);
    const feature = (this.scope.root = this.#readFeature(statement, depth));
    return (line) => this.#readGroup(line, feature, depth);
  }

  #readGroup(statement: Statement, parent: Feature, depth: number): Reader {
    const place = statement.next;
    const group: FeatureGroup = { ...readBounds(statement), features: [] };
    parent.groups.push(group);
    this.model.groups.push({ place, parent, group });
    return (line) => {
      const feature = this.#readFeature(line, depth + 1);
      group.features.push(feature);
      return (below) => this.#readGroup(below, feature, depth + 1);
    };
  }

  #readFeature(statement: Statement, depth: number): Feature {
    const first = statement.peek();
    if (first === "[" || GROUPS.some(({ kind }) => kind === first)) throw statement.expected("a feature");
    checkLimit(statement, depth, MAX_NESTING, "levels of features");
    const type = /^["\p{L}_]/u.test(statement.peek(1)) ? TYPES.find((text) => statement.accept(text)) : undefined;
    const reference = readReference(statement);
    if (statement.peek() === "-") throw invalid(statement, HYPHEN_ADVICE);
    if (statement.peek() === "cardinality") {
      throw unsupported(statement, "this feature has a cardinality; only features that occur once can be read");
    }
    const isImported = reference.names.length > 1 && this.#imports.size > 0;
    const feature = isImported ? this.#attachImport(reference, depth) : this.#addFeature(reference, type);
    if (type && type !== feature.type) throw invalid(statement, `in its own file, this feature is ${feature.type}`);
    if (statement.peek() === "{") {
      const entries = readAttributes(statement, () => this.#readConstraint(statement));
      feature.attributes = toAttributes([...Object.entries(feature.attributes), ...entries]);
      feature.abstract = feature.attributes.abstract === true;
    }
    return feature;
  }

  #addFeature({ names, place }: Reference, type: Feature["type"] = "Boolean"): Feature {
    const { features, variables, places } = this.model;
    const name = this.scope.prefix + names.join(".");
    const earlier = variables.get(name);
    if (earlier !== undefined) {
      throw invalid(place, `there is already a feature ${quote(name)}, on ${describePlace(places[earlier])}`);
    }
    checkLimit(place, features.length + 1, MAX_FILE_VARIABLES, "features");
    const feature: Feature = { name, type, abstract: false, attributes: {}, groups: [] };
    variables.set(name, features.push(feature) - 1);
    places.push(place);
    return feature;
  }

  #attachImport({ names, place }: Reference, depth: number): Feature {
    // An imported file's root can be imported in turn, so more than one name may follow the alias.
    const name = names.join(".");
    const alias =
      names.map((_, end) => names.slice(0, end).join(".")).findLast((start) => this.#imports.has(start)) ?? "";
    const imported = this.#imports.get(alias);
    if (!imported) throw invalid(place, `there is no import named ${quote(names.slice(0, -1).join("."))}`);
    if (imported.isInTree) {
      throw invalid(place, `${quote(alias)} is in the tree already; for a second copy, import it under another alias`);
    }
    imported.isInTree = true;
    const root = this.#readImported(alias, imported, this.model, depth);
    const rootName = root.name.slice(this.scope.prefix.length);
    if (rootName !== name)
      throw invalid(place, `only an import's root can stand in the tree; write ${quote(rootName)}`);
    return root;
  }
}

/** The import a.b is the file a/b.uvl, so it can never lead out of the model's folder. */
function pathOf({ names, place }: Reference): string {
  if (names.some((name) => /[./\\:\p{Cc}]/u.test(name))) {
    throw invalid(place, "an import is names with dots between them, as parts.engine is for the file parts/engine.uvl");
  }
  return `${names.join("/")}.uvl`;
}

function importedText(path: string, place: Place, readImport: ReadImport | undefined): string {
  const failure = (reason: string, code?: string): InputError =>
    invalid(place, `cannot import ${path}: ${reason}`, code);
  if (!readImport) throw failure("give readFormula the option readImport, which supplies files", "missing-import");
  try {
    const content = readImport(path);
    if (typeof content === "string") return content;
    if (content === undefined) throw new InputError("there is no such file", { code: "missing-import" });
    throw new InputError(`readImport must return text, bytes or undefined, not ${describeValue(content)}`);
  } catch (error) {
    throw error instanceof InputError ? failure(error.message, error.code) : error;
  }
}

function checkLimit(place: Place, count: number, limit: number, noun: string): void {
  if (count > limit) throw invalid(place, `the model is over the limit of ${formatCount(limit)} ${noun}`);
}

function readBounds(statement: Statement): Omit<FeatureGroup, "features"> {
  const named = GROUPS.find(({ kind }) => kind === statement.peek().toLowerCase());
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
  return { kind: "cardinality", min, max };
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
