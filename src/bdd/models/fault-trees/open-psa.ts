/** Reads the fault tree layer of the Open-PSA Model Exchange Format. */
import { InputError, quote } from "../../../common/errors.js";
import { formatCount } from "../../../common/format.js";
import { DepthFirstWalk } from "../depth-first.js";
import { causesOf, type CommonCause, type CommonCauseGroup } from "./common-cause.js";
import { Definitions } from "./definitions.js";
import { CONNECTIVES, type FaultTree, type Gate, type TreeNode } from "./tree.js";
import {
  attribute,
  booleanValue,
  checkShape,
  type Element,
  mistake,
  type ModelFile,
  readElements,
  tagOf,
} from "./xml.js";

export interface OpenPsaModel {
  tree: FaultTree;
  definitions: Definitions;
  /** For each of the tree's events: its definition, its first use if it has none, or the common cause that it is. */
  eventSources: (Element | CommonCause)[];
}

const REFERENCES = new Set(["event", "gate", "basic-event", "house-event"]);
const TOPS_NAMED = 10;
const MAX_COMMON_CAUSES = 100_000;

export function readOpenPsa(files: readonly ModelFile[], topName?: string): OpenPsaModel {
  const definitions = new Definitions(files.map(readElements));
  const { tops, operandsOf } = readGates(definitions);
  const top = topName === undefined ? onlyTop(definitions, tops) : namedTop(definitions, topName);

  const builder = new TreeBuilder(definitions);
  const nodeOf = new Map<Element, number>();
  for (const element of new DepthFirstWalk(operandsOf).childrenFirst([top])) {
    const inputs = operandsOf(element).map((operand) => nodeOf.get(operand) as number);
    nodeOf.set(element, builder.addElement(element, inputs));
  }
  const { events, nodes, eventSources } = builder;
  return { tree: { top: definitions.nameOf(top), events, nodes }, definitions, eventSources };
}

/** Checks every gate, since a mistake in any may change which are the tops: the gates that no other uses. */
export function readGates(definitions: Definitions): { tops: Element[]; operandsOf: (element: Element) => Element[] } {
  const used = new Set<Element>();
  const operands = new Map<Element, Element[]>();
  const operandsOf = (element: Element): Element[] => operands.get(element) ?? [];
  const readGate = (element: Element): Element[] => {
    operands.set(element, readOperands(element, definitions));
    for (const operand of operandsOf(element)) used.add(operand);
    return operandsOf(element);
  };
  new DepthFirstWalk(readGate, (cycle) => definitions.cycleError("gate", cycle)).childrenFirst(definitions.gates);
  return { tops: definitions.gates.filter((gate) => !used.has(gate)), operandsOf };
}

class TreeBuilder {
  readonly events: string[] = [];
  readonly nodes: TreeNode[] = [];
  readonly eventSources: OpenPsaModel["eventSources"] = [];
  readonly #names = new Set<string>();
  readonly #nodesByName = new Map<string, number>();
  readonly #nodesByCause = new Map<CommonCause, number>();
  readonly #causesByMember = new Map<Element, CommonCause[]>();
  #causeCount = 0;

  constructor(private readonly definitions: Definitions) {}

  /** Takes the nodes of an element's operands, and returns its own. */
  addElement(element: Element, inputs: number[]): number {
    const { tag } = element;
    if (isConnective(tag)) return this.#add({ kind: tag, inputs, ...boundsOf(element) });
    // A reference or a definition stands for its one operand.
    if (inputs.length > 0) return inputs[0];
    if (tag === "constant") return this.#add({ kind: "constant", value: booleanValue(element) });
    if (tag === "define-house-event") return this.#add({ kind: "constant", value: false });
    const group = this.definitions.groupOf(element);
    if (group) return this.#addMember(element, group);
    // An event that has no definition comes here once for each use.
    const name = this.definitions.nameOf(element);
    const node = this.#nodesByName.get(name) ?? this.#addEvent(name, element);
    this.#nodesByName.set(name, node);
    return node;
  }

  #add(node: TreeNode): number {
    return this.nodes.push(node) - 1;
  }

  #addEvent(name: string, source: Element | CommonCause): number {
    if (this.#names.has(name)) {
      const place = "group" in source ? source.group.element : source;
      throw mistake(place, `a common cause and another event would both be named ${quote(name)}`);
    }
    this.#names.add(name);
    this.eventSources.push(source);
    return this.#add({ kind: "event", event: this.events.push(name) - 1 });
  }

  #addMember(member: Element, group: CommonCauseGroup): number {
    if (!this.#causesByMember.has(member)) this.#expand(group);
    const inputs = (this.#causesByMember.get(member) as CommonCause[]).map((cause) => {
      const node = this.#nodesByCause.get(cause) ?? this.#addEvent(this.#nameOf(cause), cause);
      this.#nodesByCause.set(cause, node);
      return node;
    });
    return this.#add({ kind: "or", inputs, min: 0, max: inputs.length });
  }

  /** As in SCRAM, `[a]` fails a alone, and `[a b]` fails a and b together. */
  #nameOf({ members }: CommonCause): string {
    return `[${members.map((member) => this.definitions.nameOf(member)).join(" ")}]`;
  }

  #expand(group: CommonCauseGroup): void {
    for (const member of group.members) this.#causesByMember.set(member, []);
    for (const cause of causesOf(group)) {
      if (++this.#causeCount > MAX_COMMON_CAUSES) {
        const message = `with this group, the tree has more than ${formatCount(MAX_COMMON_CAUSES)} common causes`;
        throw mistake(group.element, `${message}; give it fewer levels or members`, "unsupported-construct");
      }
      for (const member of cause.members) this.#causesByMember.get(member)?.push(cause);
    }
  }
}

function isConnective(tag: string): tag is Gate["kind"] {
  return (CONNECTIVES as readonly string[]).includes(tag);
}

/** Checks a definition or a part of a formula, and returns what its truth depends on. */
function readOperands(element: Element, definitions: Definitions): Element[] {
  const { tag, children, parent } = element;
  if (definitions.has(element)) return tag === "define-basic-event" ? [] : children;
  if (parent?.tag === "define-house-event" && tag !== "constant") {
    throw mistake(element, `a house event holds a <constant>, not ${tagOf(element)}`);
  }
  if (REFERENCES.has(tag)) return resolve(element, definitions);
  if (tag === "constant") checkShape(element, ["value"], 0, 0);
  else if (tag === "not") checkShape(element, [], 1, 1);
  else if (tag === "imply") checkShape(element, [], 2, 2);
  else if (tag === "atleast") checkShape(element, ["min"], 1, Infinity);
  else if (tag === "cardinality") checkShape(element, ["min", "max"], 1, Infinity);
  else if (isConnective(tag)) checkShape(element, [], 1, Infinity);
  else throw mistake(element, `${tagOf(element)} is not supported in a gate`, "unsupported-construct");
  return children;
}

/** A reference's definition. A basic event needs none. */
function resolve(reference: Element, definitions: Definitions): Element[] {
  checkShape(reference, reference.tag === "event" ? ["name", "type"] : ["name"], 0, 0);
  const name = attribute(reference, "name");
  const type = reference.attributes.type?.trim() ?? reference.tag;
  if (!REFERENCES.has(type)) throw mistake(reference, `there is no type of event ${quote(type)}`);
  const definition = definitions.find("events", name, reference);
  if (!definition && (type === "event" || type === "basic-event")) return [];
  if (!definition) throw mistake(reference, `there is no ${type} ${quote(name)}`);
  const group = definitions.groupOf(definition);
  if (type !== "event" && `define-${type}` !== (group ? "define-basic-event" : definition.tag)) {
    throw mistake(
      reference,
      `${quote(name)} is used as a ${type}, but is defined by ${tagOf(group?.element ?? definition)}`,
    );
  }
  return [definition];
}

function boundsOf(element: Element): Pick<Gate, "min" | "max"> {
  const bound = (name: string, least: number, most: number): number => {
    const text = attribute(element, name);
    if (/^\+?\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    const range = most === Infinity ? `${least} or more` : `from ${least} to ${most}`;
    throw mistake(element, `${name} must be a whole number, ${range}, not ${quote(text)}`);
  };
  const count = element.children.length;
  if (element.tag === "atleast") return { min: bound("min", 1, count), max: count };
  if (element.tag !== "cardinality") return { min: 0, max: count };
  const min = bound("min", 0, count);
  return { min, max: Math.min(bound("max", min, Infinity), count) };
}

function onlyTop(definitions: Definitions, tops: readonly Element[]): Element {
  if (tops.length === 1) return tops[0];
  if (tops.length === 0) throw new InputError("the model defines no gate", { code: "invalid-model" });
  const names = tops.slice(0, TOPS_NAMED).map((gate) => quote(definitions.nameOf(gate)));
  if (tops.length > TOPS_NAMED) names.push("...");
  throw new InputError(`the model has ${formatCount(tops.length)} top events: ${names.join(", ")}`, {
    code: "several-tops",
  });
}

function namedTop(definitions: Definitions, name: string): Element {
  const top = definitions.find("events", name);
  if (top?.tag === "define-gate") return top;
  const message = `there is no gate ${quote(name)}; a private gate needs its full path, as in "tree.component.gate"`;
  throw new InputError(message, { code: "unknown-top" });
}
