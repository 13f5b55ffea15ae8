/** Finds the independent parts of what is left of a formula, and recognises those that were met before. */
import { Integers, List } from "./lists";
import { clauseAt, OPEN, originals, spend, TRUE, valueOf } from "./propagate";

/** Marks a clause that has lost a literal. With its variables, such clauses determine a component's formula. */
const SHORTENED = 1;
const FIRST_BUCKETS = 1 << 10;

/** The bytes of its key follow it in memory. */
@unmanaged
export class CacheEntry {
  /** At address 0 if this is the last of its bucket. */
  next: CacheEntry;
  hash: u32;
  length: i32;
  /** The component's node in the graph, or 0 until it is finished. */
  node: i32;
}

/** Open variables that unsatisfied clauses connect. Both of its lists follow it in memory, in ascending order. */
@unmanaged
export class Component {
  variableCount: i32;
  clauseCount: i32;
  entry: CacheEntry;
  /** The next of the same branch. */
  sibling: Component | null;
  /** The remaining fields are the state of its splitting. */
  parent: Component | null;
  waiting: Component | null;
  decision: i32;
  firstBranch: i32;
  firstOperand: i32;

  static make(variables: i32, clauses: i32): Component {
    const address = heap.alloc(offsetof<Component>() + ((variables + clauses) << 2));
    memory.fill(address, 0, offsetof<Component>());
    const component = changetype<Component>(address);
    component.variableCount = variables;
    component.clauseCount = clauses;
    return component;
  }

  @inline get variables(): Integers {
    return changetype<Integers>(changetype<usize>(this) + offsetof<Component>());
  }

  /** Twice the clause's index, plus SHORTENED. */
  @inline get clauses(): Integers {
    return changetype<Integers>(changetype<usize>(this.variables) + (this.variableCount << 2));
  }
}

/** For each open variable, how many unsatisfied clauses hold it. */
export let occurrences!: Integers;
/** A union-find forest of the variables. The other three arrays are about a tree, at its root. */
let leaders!: Integers;
let variableCounts!: Integers;
let clauseCounts!: Integers;
let componentAt!: Integers;
/** Pairs of an unsatisfied clause and one of its open variables. */
const unsatisfied = new List();
let key: usize = 0;
let buckets = Integers.zeros(FIRST_BUCKETS);
let bucketCount = FIRST_BUCKETS;
let entryCount = 0;

export function allocateComponents(count: i32): void {
  occurrences = Integers.zeros(count);
  leaders = Integers.zeros(count);
  variableCounts = Integers.zeros(count);
  clauseCounts = Integers.zeros(count);
  componentAt = Integers.zeros(count);
  key = heap.alloc(5 * (count + originals.length + 2));
}

function leaderOf(variable: i32): i32 {
  while (leaders[variable] != variable) variable = leaders[variable] = leaders[leaders[variable]];
  return variable;
}

/** The components into which this one has fallen, each with its cache entry. A variable in no clause is in none. */
export function divide(whole: Component): Component | null {
  const variables = whole.variables;
  for (let i = 0; i < whole.variableCount; i++) {
    const variable = variables[i];
    leaders[variable] = variable;
    occurrences[variable] = variableCounts[variable] = clauseCounts[variable] = 0;
  }
  connectVariables(whole);
  for (let i = 0; i < whole.variableCount; i++) {
    if (occurrences[variables[i]] > 0) variableCounts[(leaders[variables[i]] = leaderOf(variables[i]))]++;
  }
  for (let i = 1; i < unsatisfied.length; i += 2) clauseCounts[leaders[unsatisfied[i]]]++;

  let first: Component | null = null;
  for (let i = 0; i < whole.variableCount; i++) {
    const leader = variables[i];
    if (variableCounts[leader] == 0) continue;
    const component = Component.make(variableCounts[leader], clauseCounts[leader]);
    componentAt[leader] = changetype<i32>(component);
    component.sibling = first;
    first = component;
  }
  // The lists are filled from their ends, as the counts go down.
  for (let i = whole.variableCount - 1; i >= 0; i--) {
    if (occurrences[variables[i]] == 0) continue;
    const leader = leaders[variables[i]];
    changetype<Component>(componentAt[leader]).variables[--variableCounts[leader]] = variables[i];
  }
  for (let i = unsatisfied.length - 2; i >= 0; i -= 2) {
    const leader = leaders[unsatisfied[i + 1]];
    changetype<Component>(componentAt[leader]).clauses[--clauseCounts[leader]] = unsatisfied[i];
  }
  let component = first;
  while (component) {
    component.entry = findOrAddEntry(component);
    component = component.sibling;
  }
  spend(20 + 2 * whole.variableCount + 3 * whole.clauseCount);
  return first;
}

function connectVariables(whole: Component): void {
  const clauses = whole.clauses;
  let work = 0;
  unsatisfied.length = 0;
  for (let i = 0; i < whole.clauseCount; i++) {
    const clause = clauseAt(originals[clauses[i] >> 1]);
    const size = clause.size;
    let k = 0;
    while (k < size && valueOf(clause[k]) != TRUE) k++;
    work += k >> 1;
    if (k < size) continue;
    let leader = -1;
    let tagged = clauses[i];
    for (k = 0; k < size; k++) {
      if (valueOf(clause[k]) != OPEN) {
        tagged |= SHORTENED;
        continue;
      }
      occurrences[clause[k] >> 1]++;
      const other = leaderOf(clause[k] >> 1);
      if (leader < 0) leader = other;
      else if (other != leader) leader = leaders[max(leader, other)] = min(leader, other);
    }
    unsatisfied.push(tagged);
    unsatisfied.push(leader);
  }
  spend(work);
}

/** Seven bits go in each byte. Returns the address after the number. */
function writeNumber(address: usize, value: u32): usize {
  for (; value >= 0x80; value >>= 7) store<u8>(address++, value | 0x80);
  store<u8>(address, value);
  return address + 1;
}

/** The key lists the gaps between the members, and is compared in full: a hash alone could give a wrong count. */
function writeKey(component: Component): i32 {
  let end = writeNumber(key, component.variableCount);
  for (let i = 0, last = 0; i < component.variableCount; last = component.variables[i++]) {
    end = writeNumber(end, component.variables[i] - last);
  }
  const clauses = component.clauses;
  for (let i = 0, last = 0; i < component.clauseCount; i++) {
    if (!(clauses[i] & SHORTENED)) continue;
    end = writeNumber(end, (clauses[i] >> 1) - last);
    last = clauses[i] >> 1;
  }
  store<u32>(end, 0);
  return i32(end - key);
}

function findOrAddEntry(component: Component): CacheEntry {
  const length = writeKey(component);
  let hash: u32 = 0;
  for (let i = 0; i < length; i += 4) hash = rotl<u32>((hash ^ load<u32>(key + i)) * 0x9e3779b1, 15);
  const first = changetype<CacheEntry>(buckets[hash & (bucketCount - 1)]);
  for (let entry = first; changetype<usize>(entry) != 0; entry = entry.next) {
    const bytes = changetype<usize>(entry) + offsetof<CacheEntry>();
    if (entry.hash == hash && entry.length == length && memory.compare(bytes, key, length) == 0) return entry;
  }
  const entry = changetype<CacheEntry>(heap.alloc(offsetof<CacheEntry>() + length));
  memory.copy(changetype<usize>(entry) + offsetof<CacheEntry>(), key, length);
  entry.hash = hash;
  entry.length = length;
  entry.node = 0;
  link(entry);
  if (++entryCount > bucketCount) doubleBuckets();
  return entry;
}

function link(entry: CacheEntry): void {
  const bucket = entry.hash & (bucketCount - 1);
  entry.next = changetype<CacheEntry>(buckets[bucket]);
  buckets[bucket] = changetype<i32>(entry);
}

function doubleBuckets(): void {
  const old = buckets;
  bucketCount *= 2;
  buckets = Integers.zeros(bucketCount);
  for (let i = 0; i < bucketCount / 2; i++) {
    for (let entry = changetype<CacheEntry>(old[i]); changetype<usize>(entry) != 0;) {
      const next = entry.next;
      link(entry);
      entry = next;
    }
  }
  heap.free(changetype<usize>(old));
}
