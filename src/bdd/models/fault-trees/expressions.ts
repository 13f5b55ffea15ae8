/** The probabilities of basic events, from the expressions of Open-PSA's stochastic layer. */
import { quote } from "../../../common/errors.js";
import { DepthFirstWalk } from "../depth-first.js";
import { type CommonCause, shareOf } from "./common-cause.js";
import type { Definitions } from "./definitions.js";
import { attribute, checkShape, type Element, mistake, tagOf } from "./xml.js";

interface Operation {
  fewest: number;
  most: number;
  evaluate: (values: number[]) => number;
}

const taking = (count: number, evaluate: Operation["evaluate"]): Operation => ({
  fewest: count,
  most: count,
  evaluate,
});
const unary = (evaluate: (value: number) => number): Operation => taking(1, ([value]) => evaluate(value));
const ofList = (evaluate: Operation["evaluate"]): Operation => ({ fewest: 1, most: Infinity, evaluate });
const folded = (combine: (a: number, b: number) => number): Operation =>
  ofList((values) => values.reduce((a, b) => combine(a, b)));

const OPERATIONS = new Map<string, Operation>([
  ["neg", unary((value) => -value)],
  ["abs", unary(Math.abs)],
  ["exp", unary(Math.exp)],
  ["log", unary(Math.log)],
  ["log10", unary(Math.log10)],
  ["sqrt", unary(Math.sqrt)],
  ["add", folded((a, b) => a + b)],
  ["sub", folded((a, b) => a - b)],
  ["mul", folded((a, b) => a * b)],
  ["div", folded((a, b) => a / b)],
  ["min", folded(Math.min)],
  ["max", folded(Math.max)],
  ["mean", ofList((values) => values.reduce((a, b) => a + b) / values.length)],
  ["pow", taking(2, ([base, exponent]) => base ** exponent)],
  ["exponential", taking(2, ([rate, time]) => exponential(rate, time))],
  ["GLM", taking(4, repairable)],
  ["Weibull", taking(4, ([scale, shape, shift, time]) => exponential(1, (Math.max(0, time - shift) / scale) ** shape))],
  ["periodic-test", taking(4, periodicallyTested)],
  // Outside a simulation, the specification gives a random deviate its mean.
  ["uniform-deviate", taking(2, ([least, most]) => (least + most) / 2)],
  ["normal-deviate", taking(2, ([mean]) => mean)],
  ["lognormal-deviate", { fewest: 2, most: 3, evaluate: lognormalMean }],
  ["gamma-deviate", taking(2, ([shape, scale]) => shape * scale)],
  ["beta-deviate", taking(2, ([alpha, beta]) => alpha / (alpha + beta))],
]);

/** The specification does not say whether others, such as years or FIT, are converted. */
const PLAIN_UNITS = new Set(["bool", "int", "float", "hours", "hours-1", "demands"]);
/** Their operands are probabilities, rates, times and shapes, so a negative one is a mistake. */
const FAILURE_MODELS = new Set(["exponential", "GLM", "Weibull", "periodic-test"]);
/** The second is from the files that are written for XFTA. */
const MISSION_TIME_TAGS = new Set(["system-mission-time", "mission-time"]);
/** A time that is within this fraction of a test's time is that time. Rounding leaves 0.9 a little after 3 × 0.3. */
const TIME_TOLERANCE = 1e-12;
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

function exponential(rate: number, time: number): number {
  return -Math.expm1(-rate * time);
}

function repairable([onDemand, failureRate, repairRate, time]: number[]): number {
  const rate = failureRate + repairRate;
  if (rate === 0) return onDemand;
  return onDemand * Math.exp(-rate * time) + (failureRate / rate) * exponential(rate, time);
}

/** Tests and repairs take no time. At the instant of a test, this is the value just before it. */
function periodicallyTested([rate, interval, firstTest, time]: number[]): number {
  if (time <= firstTest) return exponential(rate, time);
  const sinceTest = (time - firstTest) % interval;
  return exponential(rate, sinceTest <= TIME_TOLERANCE * time ? interval : sinceTest);
}

/** Three values start with the mean itself. Two are the mean and the deviation of the logarithm. */
function lognormalMean(values: number[]): number {
  return values.length === 3 ? values[0] : Math.exp(values[0] + values[1] ** 2 / 2);
}

/** Takes each event's definition, a use of it if it has none, or its common cause. Only the expressions that they need are read. */
export function probabilitiesOf(
  events: readonly (Element | CommonCause)[],
  definitions: Definitions,
  missionTime: number,
): { probabilities: number[]; usesMissionTime: boolean } {
  const operandsOf = (element: Element): Element[] => {
    if (element.tag !== "parameter") return element.children;
    const name = attribute(element, "name");
    const definition = definitions.find("parameters", name, element);
    if (!definition) throw mistake(element, `there is no parameter ${quote(name)}`);
    return [definition];
  };
  const expressions = events.flatMap((event) => {
    if ("group" in event) return [event.group.distribution, ...event.group.factors];
    if (event.children.length > 0) return event.children[0];
    const lack = event.tag === "define-basic-event" ? "has no probability" : "is not defined";
    throw mistake(event, `the event ${quote(definitions.nameOf(event))} ${lack}`, "no-probability");
  });
  const checkedOperandsOf = (element: Element): Element[] => {
    checkExpression(element, definitions);
    return operandsOf(element);
  };
  const walk = new DepthFirstWalk(checkedOperandsOf, (cycle) => definitions.cycleError("parameter", cycle));
  const needed = walk.childrenFirst(expressions);

  const values = new Map<Element, number>();
  const valueOf = (element: Element): number => values.get(element) as number;
  for (const element of needed) {
    const value = evaluate(element, operandsOf(element).map(valueOf), missionTime);
    if (!Number.isFinite(value)) throw mistake(element, `${tagOf(element)} has no finite value`);
    values.set(element, value);
  }
  const fractionOf = (expression: Element, noun: string, owner: Element): number => {
    const value = valueOf(expression);
    if (value >= 0 && value <= 1) return value;
    throw mistake(expression, `${noun} of ${quote(definitions.nameOf(owner))} must be from 0 to 1, not ${value}`);
  };
  const probabilities = events.map((event) => {
    if (!("group" in event)) return fractionOf(event.children[0], "the probability", event);
    const { element, distribution, factors } = event.group;
    const factorValues = factors.map((factor) => fractionOf(factor, "a factor", element));
    return shareOf(event, factorValues) * fractionOf(distribution, "the distribution", element);
  });
  return { probabilities, usesMissionTime: needed.some(({ tag }) => MISSION_TIME_TAGS.has(tag)) };
}

function checkExpression(element: Element, definitions: Definitions): void {
  const { tag, attributes, children } = element;
  const operation = OPERATIONS.get(tag);
  const isFullPeriodicTest = tag === "periodic-test" && children.length > 4;
  if (isFullPeriodicTest)
    throw mistake(element, "<periodic-test> is supported with 4 values only", "unsupported-construct");
  if (operation) checkShape(element, [], operation.fewest, operation.most);
  else if (tag === "float" || tag === "int") checkShape(element, ["value"], 0, 0);
  else if (tag === "parameter") checkShape(element, ["name", "unit"], 0, 0);
  else if (MISSION_TIME_TAGS.has(tag)) checkShape(element, ["unit"], 0, 0);
  else if (!definitions.has(element)) {
    throw mistake(element, `${tagOf(element)} is not supported in a probability`, "unsupported-construct");
  }
  if (attributes.unit !== undefined && !PLAIN_UNITS.has(attributes.unit.trim())) {
    const message = `the unit ${quote(attributes.unit)} is not supported; give times in hours and rates in hours-1`;
    throw mistake(element, message, "unsupported-construct");
  }
}

function evaluate(element: Element, operands: number[], missionTime: number): number {
  const operation = OPERATIONS.get(element.tag);
  if (FAILURE_MODELS.has(element.tag) && operands.some((value) => value < 0)) {
    throw mistake(element, `the values of ${tagOf(element)} cannot be negative`);
  }
  if (operation) return operation.evaluate(operands);
  if (MISSION_TIME_TAGS.has(element.tag)) return missionTime;
  if (element.tag === "parameter" || element.tag === "define-parameter") return operands[0];
  const text = attribute(element, "value");
  if (!NUMBER.test(text)) throw mistake(element, `expected a number such as 0.01 or 1e-2, not ${quote(text)}`);
  return Number(text);
}
