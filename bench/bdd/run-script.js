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
const reported = [];

function reach(manager, start, transitions) {
  const state = Array.from({ length: variables / 2 }, (_, bit) => 2 * bit);
  const nextToState = state.map((variable) => [variable + 1, variable]);
  for (let reached = start; ;) {
    const more = manager.scope(() => reached.andExists(transitions, state).rename(nextToState).or(reached));
    if (more.equals(reached)) return more;
    if (reached !== start) reached.dispose();
    reached = more;
  }
}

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
  else if (operation === 9) slots[slot] = reach(manager, slots[a], slots[b]);
  else if (operation === 11) slots[slot] = manager.family(a ? [[]] : []);
  else if (operation === 12) slots[slot] = slots[a].union(slots[b]);
  else if (operation === 13) slots[slot] = slots[a].without(b);
  else if (operation === 14) slots[slot] = slots[a].toggle(b);
  else if (operation === 15) slots[slot].dispose();
  else reported.push(slots[slot]);
}

const before = process.cpuUsage();
const manager = new Manager({ variables });
manager.scope(() => {
  for (let at = 2; at < words.length; at += 5) {
    play(manager, words[at], words[at + 1], words[at + 2], words[at + 3], words[at + 4]);
  }
  const { user, system } = process.cpuUsage(before);
  for (const f of slots) if (!reported.includes(f)) f.dispose();
  const logShares = reported.map((f) => log2(f.count()) - variables);
  console.log([(user + system) / 1e6, manager.liveNodes(), ...logShares].join(" "));
});

/** A count may be past the largest number. An empty function gets a value that no other has. */
function log2(count) {
  const shift = Math.max(0, count.toString(2).length - 60);
  return count === 0n ? variables + 1 : Math.log2(Number(count >> BigInt(shift))) + shift;
}
