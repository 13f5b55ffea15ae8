/** An XML file as plain elements that know their lines. */
import { parseXml, XmlElement, XmlError, XmlText } from "@rgrove/parse-xml";
import { InputError, quote } from "../../../common/errors.js";
import { formatCount } from "../../../common/format.js";

export interface ModelFile {
  /** Goes before the line in a message. */
  name?: string;
  text: string;
}

export interface Element {
  tag: string;
  attributes: Record<string, string | undefined>;
  children: Element[];
  parent: Element | null;
  file: ModelFile;
  offset: number;
}

export type MistakeCode = "invalid-model" | "unsupported-construct" | "no-probability";

const MAX_DEPTH = 1000;
/** These only describe their parent. */
const DESCRIPTIONS = new Set(["label", "attributes"]);

export function readElements(file: ModelFile): Element {
  // XML allows nothing before its declaration, but a pasted file often has a blank line there.
  const start = file.text.length - file.text.trimStart().length;
  const convert = (source: XmlElement, parent: Element | null, depth: number): Element => {
    const { name: tag, attributes } = source;
    const element: Element = { tag, attributes, children: [], parent, file, offset: start + source.start };
    if (depth > MAX_DEPTH) throw nestedTooDeeply(file);
    for (const child of source.children) {
      if (child instanceof XmlElement && !DESCRIPTIONS.has(child.name)) {
        element.children.push(convert(child, element, depth + 1));
      } else if (child instanceof XmlText && child.text.trim() !== "") {
        throw mistake(element, `${tagOf(element)} holds the text ${quote(child.text.trim())}; only a <label> may`);
      }
    }
    return element;
  };
  return convert(parseRoot(file, start), null, 1);
}

function parseRoot(file: ModelFile, start: number): XmlElement {
  try {
    return parseXml(file.text.slice(start), { includeOffsets: true }).root as XmlElement;
  } catch (error) {
    // The parser recurses, and overflows the stack only well past our limit.
    if (error instanceof RangeError) throw nestedTooDeeply(file);
    if (!(error instanceof XmlError)) throw error;
    const cause = error.message.slice(0, error.message.indexOf(" (line "));
    const line = lineAt(file, start) + error.line - 1;
    throw new InputError(`${prefixOf(file)}line ${line}: this is not well-formed XML: ${cause}`, {
      code: "invalid-model",
    });
  }
}

function nestedTooDeeply(file: ModelFile): InputError {
  const message = `${prefixOf(file)}elements are nested more than ${formatCount(MAX_DEPTH)} deep; use named gates`;
  return new InputError(message, { code: "invalid-model" });
}

function prefixOf({ name }: ModelFile): string {
  return name === undefined ? "" : `${name}: `;
}

export function placeOf({ file, offset }: Element): string {
  return `${prefixOf(file)}line ${lineAt(file, offset)}`;
}

function lineAt({ text }: ModelFile, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}

export function mistake(element: Element, message: string, code: MistakeCode = "invalid-model"): InputError {
  return new InputError(`${placeOf(element)}: ${message}`, { code });
}

export function tagOf({ tag }: Element): string {
  return `<${tag}>`;
}

/** An attribute that must be there, without blanks around it. */
export function attribute(element: Element, name: string): string {
  const value = element.attributes[name]?.trim();
  if (!value) throw mistake(element, `${tagOf(element)} needs a ${name}`);
  return value;
}

export function booleanValue(element: Element): boolean {
  const value = attribute(element, "value");
  if (!/^(true|false)$/i.test(value)) throw mistake(element, `a value here is true or false, not ${quote(value)}`);
  return value.toLowerCase() === "true";
}

/** Refuses what would otherwise be ignored: an attribute that is not listed, or a wrong number of children. */
export function checkShape(element: Element, attributes: readonly string[], fewest: number, most: number): void {
  const unknown = Object.keys(element.attributes).find((name) => !attributes.includes(name));
  if (unknown !== undefined) throw mistake(element, `${tagOf(element)} has no attribute ${quote(unknown)}`);
  checkChildCount(element, fewest, most);
}

export function checkChildCount(element: Element, fewest: number, most: number): void {
  const count = element.children.length;
  if (count >= fewest && count <= most) return;
  let range = `${fewest} to ${most}`;
  if (most === fewest) range = String(fewest);
  if (most === Infinity) range = `${fewest} or more`;
  throw mistake(element, `the number of elements in ${tagOf(element)} must be ${range}, not ${count}`);
}
