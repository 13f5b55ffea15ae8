/** Reads the fault tree layer of the Open-PSA Model Exchange Format. */
import { InputError, quote } from "../../../common/errors.js";
import { formatCount } from "../../../common/format.js";
import { DepthFirstWalk } from "../depth-first.js";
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
  /** For each of the tree's events, its definition, or its first use if it has none. */
  eventElements: Element[];
}

const REFERENCES = new Set(["event", "gate", "basic-event", "house-event"]);
const TOPS_NAMED = 10;

export function readOpenPsa(files: readonly ModelFile[], topName?: string): OpenPsaModel {
  const definitions = new Definitions(files.map(readElements));
  const used = new Set<Element>();
  const operands = new Map<Element, Element[]>();
  const operandsOf = (element: Element): Element[] => operands.get(element) ?? [];
  // Every gate is checked, since a mistake in any may change which is the top.
  const readGate = (element: Element): Element[] => {
    operands.set(element, readOperands(element, definitions));
    for (const operand of operandsOf(element)) used.add(operand);
    return operandsOf(element);
  };
  new DepthFirstWalk(readGate, (cycle) => definitions.cycleError("gate", cycle)).childrenFirst(definitions.gates);
  const top = topName === undefined ? onlyTop(definitions, used) : namedTop(definitions, topName);

  const tree: FaultTree = { top: definitions.nameOf(top), events: [], nodes: [] };
  const eventElements: Element[] = [];
  const nodeOfEvent = new Map<string, number>();
  const add = (node: TreeNode): number => tree.nodes.push(node) - 1;
  const addEvent = (element: Element): number => {
    const name = definitions.nameOf(element);
    if (!nodeOfEvent.has(name)) {
      nodeOfEvent.set(name, add({ kind: "event", event: tree.events.length }));
      tree.events.push(name);
      eventElements.push(element);
    }
    return nodeOfEvent.get(name) as number;
  };
  const addNode = (element: Element, inputs: number[]): number => {
    const { tag } = element;
    if (isConnective(tag)) return add({ kind: tag, inputs, ...boundsOf(element) });
    // A reference or a definition stands for its one operand.
    if (inputs.length > 0) return inputs[0];
    if (tag === "constant") return add({ kind: "constant", value: booleanValue(element) });
    if (tag === "define-house-event") return add({ kind: "constant", value: false });
    return addEvent(element);
  };
  const nodeOf = new Map<Element, number>();
  for (const element of new DepthFirstWalk(operandsOf).childrenFirst([top])) {
    const inputs = operandsOf(element).map((operand) => nodeOf.get(operand) as number);
    nodeOf.set(element, addNode(element, inputs));
  }
  return { tree, definitions, eventElements };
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
  if (type !== "event" && definition.tag !== `define-${type}`) {
    throw mistake(reference, `${quote(name)} is used as a ${type}, but is defined by ${tagOf(definition)}`);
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

function onlyTop(definitions: Definitions, used: ReadonlySet<Element>): Element {
  const tops = definitions.gates.filter((gate) => !used.has(gate));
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
