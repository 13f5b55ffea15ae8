/**
 * `run-script.js FILE`: plays a script of script.ts on Abax. It prints the CPU seconds from making the manager to the last
 * operation, the final nodes, and log2 of the share of true rows of each reported function.
 * It is plain JavaScript, so that no compiler is in the timed process.
 */
import { readFileSync } from "node:fs";
import { Manager } from "abax/bdd";

const bytes = readFileSync(process.argv[2]);
const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
const [variables] = words;
const slots = [];
const sets = [];
const reported = [];
const kept = [];

function play(manager, operation, slot, a, b, c) {
  if (operation === 0) slots[slot] = a ? manager.true : manager.false;
  else if (operation === 1) slots[slot] = manager.variable(a);
  else if (operation === 2) slots[slot] = slots[a].not();
  else if (operation === 3) slots[slot] = slots[a].and(slots[b]);
  else if (operation === 4) slots[slot] = slots[a].or(slots[b]);
  else if (operation === 5) slots[slot] = slots[a].xor(slots[b]);
  else if (operation === 6) slots[slot] = slots[a].ite(slots[b], slots[c]);
  else if (operation === 7) slots[slot].dispose();
  else if (operation === 8) manager.autoSift = true;
  else if (operation === 11) slots[slot] = manager.family(a ? [[]] : []);
  else if (operation === 12) slots[slot] = slots[a].union(slots[b]);
  else if (operation === 13) slots[slot] = slots[a].without(b);
  else if (operation === 14) slots[slot] = slots[a].toggle(b);
  else if (operation === 15) slots[slot].dispose();
  else if (operation === 17) sets[slot] = { variables: [], fromNext: [] };
  else if (operation === 18) addToSet(sets[slot], a);
  else if (operation === 19) slots[slot] = slots[a].exists(sets[b].variables);
  else if (operation === 20) slots[slot] = slots[a].forall(sets[b].variables);
  else if (operation === 21) slots[slot] = slots[a].andExists(slots[b], sets[c].variables);
  else if (operation === 22) slots[slot] = slots[a].rename(sets[b].fromNext);
  else if (operation === 23) manager.sift();
  else if (operation === 24) kept.push(slots[slot]);
  else reported.push(slots[slot]);
}

/** A script lists a set from its last variable to its first. */
function addToSet(set, variable) {
  set.variables.unshift(variable);
  set.fromNext.unshift([variable + 1, variable]);
}

/** Moves a loop's result into its slot, and tells whether that changed it. */
function advance(slot, next) {
  const changed = !slots[slot].equals(slots[next]);
  slots[slot].dispose();
  slots[slot] = slots[next];
  return changed;
}

const before = process.cpuUsage();
const manager = new Manager({ variables });
manager.scope(() => {
  for (let at = 2; at < words.length; at += 5) {
    if (words[at] !== 9) play(manager, words[at], words[at + 1], words[at + 2], words[at + 3], words[at + 4]);
    else if (advance(words[at + 1], words[at + 2])) at -= words[at + 3] + 5;
  }
  const { user, system } = process.cpuUsage(before);
  const final = new Set([...reported, ...kept]);
  for (const f of slots) if (!final.has(f)) f?.dispose();
  const logShares = reported.map((f) => log2(f.count()) - variables);
  console.log([(user + system) / 1e6, manager.liveNodes(), ...logShares].join(" "));
});

/** A count may be past the largest number. An empty function gets a value that no other has. */
function log2(count) {
  const shift = Math.max(0, count.toString(2).length - 60);
  return count === 0n ? variables + 1 : Math.log2(Number(count >> BigInt(shift))) + shift;
}
