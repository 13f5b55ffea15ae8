/**
 * Compiles the clauses into a graph of and and or nodes, by deciding variables and dividing the rest into components.
 *
 * A learnt clause follows from the whole formula. Where some component has no solution, it may therefore cut
 * solutions from another, and that one's wrong graph would stay in the cache. So no branch is entered before a search
 * has shown that it has a solution. Then whatever follows for a component's variables follows from that component alone.
 */
import { allocateComponents, Component, divide, occurrences } from "./components";
import { activityOf } from "./learn";
import { Integers, List } from "./lists";
import {
  backtrack,
  decide,
  levelStarts,
  OPEN,
  originals,
  propagate,
  steps,
  TRUE,
  valueOf,
  variableCount,
} from "./propagate";
import { clearQueue, enqueue } from "./queue";
import { model, search, UNKNOWN, UNSATISFIABLE } from "./search";

const AND = 0;
const OR = 1;
/** The first nodes are the literals, so no inner node is 0. */
const NO_NODE = 0;

/** Each new node, as twice its number of children plus AND or OR, and then the children. The last is the root. */
export const output = new List();
const operands = new List();
const noAssumptions = new List();
let nodeCount = 0;
let priorities!: Integers;
/** For each variable, the node that allows both of its values. */
let freeNodes!: Integers;
/** The innermost component that is being split, and whether its branch is still to be searched for a solution. */
let current: Component | null = null;
let needsSearch = false;

/** `members` has pairs of a variable, in ascending order, and how much it is preferred as a decision. */
export function startSplitting(members: List): void {
  allocateComponents(variableCount);
  priorities = Integers.zeros(variableCount);
  freeNodes = Integers.zeros(variableCount);
  nodeCount = 2 * variableCount;
  const whole = Component.make(members.length >> 1, originals.length);
  for (let i = 0; i < whole.variableCount; i++) {
    whole.variables[i] = members[2 * i];
    priorities[members[2 * i]] = members[2 * i + 1];
  }
  for (let i = 0; i < whole.clauseCount; i++) whole.clauses[i] = i << 1;
  current = whole;
  prepareSearch(whole);
}

/** Works until about `lastStep`, and returns whether the graph is finished. */
export function split(lastStep: i64): bool {
  for (let component = current; component; component = current) {
    if (steps > lastStep) return false;
    const next = component.waiting;
    if (needsSearch) {
      const result = search(noAssumptions, lastStep);
      if (result == UNKNOWN) return false;
      needsSearch = false;
      if (result == UNSATISFIABLE) closeBranch(component, NO_NODE);
      else openBranch(component);
    } else if (next) {
      component.waiting = next.sibling;
      next.parent = component;
      enter(next);
    } else closeBranch(component, emit(AND, component.firstOperand));
  }
  return true;
}

function prepareSearch(component: Component): void {
  clearQueue();
  for (let i = component.variableCount - 1; i >= 0; i--) enqueue(component.variables[i]);
  needsSearch = true;
}

/** The first branch is that of the last solution found, so it needs no search. */
function enter(component: Component): void {
  let best = 0;
  let bestScore = -1;
  for (let i = 0; i < component.variableCount; i++) {
    const variable = component.variables[i];
    const score = priorities[variable] + occurrences[variable] + activityOf(variable);
    if (score <= bestScore) continue;
    best = variable;
    bestScore = score;
  }
  component.decision = (best << 1) | i32(model[best] != TRUE);
  current = component;
  decide(component.decision);
  propagate();
  openBranch(component);
}

/** Collects the branch's literals, free variables and known components, and leaves the new components waiting. */
function openBranch(component: Component): void {
  let part = divide(component);
  component.firstOperand = operands.length;
  for (let i = 0; i < component.variableCount; i++) {
    const variable = component.variables[i];
    const value = valueOf(variable << 1);
    if (value != OPEN) operands.push((variable << 1) | i32(value != TRUE));
    else if (occurrences[variable] == 0) pushFree(variable);
  }
  while (part) {
    const next = part.sibling;
    if (part.entry.node == NO_NODE) {
      part.sibling = component.waiting;
      component.waiting = part;
    } else {
      operands.push(part.entry.node);
      heap.free(changetype<usize>(part));
    }
    part = next;
  }
}

function pushFree(variable: i32): void {
  if (freeNodes[variable] == NO_NODE) freeNodes[variable] = emitOr(variable << 1, (variable << 1) | 1);
  operands.push(freeNodes[variable]);
}

function closeBranch(component: Component, branch: i32): void {
  if (!component.parent) {
    if (branch == NO_NODE) emit(OR, operands.length);
    current = null;
    return;
  }
  backtrack(levelStarts.length - 1);
  if (component.firstBranch == NO_NODE) {
    component.firstBranch = branch;
    decide(component.decision ^ 1);
    prepareSearch(component);
    return;
  }
  component.entry.node = branch == NO_NODE ? component.firstBranch : emitOr(component.firstBranch, branch);
  operands.push(component.entry.node);
  current = component.parent;
  heap.free(changetype<usize>(component));
}

function emitOr(first: i32, second: i32): i32 {
  operands.push(first);
  operands.push(second);
  return emit(OR, operands.length - 2);
}

/** Makes a node of the operands from this index on, and removes them. */
function emit(kind: i32, first: i32): i32 {
  output.push(((operands.length - first) << 1) | kind);
  for (let i = first; i < operands.length; i++) output.push(operands[i]);
  operands.length = first;
  return nodeCount++;
}
