/** BuDDy's format, both ways, against BuDDy itself. */
import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/cli.js";
import { hasProgram, hasRequirement, succeeds } from "../../../test/support/programs.js";
import { Random } from "../../common/random.js";
import { loadBuddy, saveBuddy } from "../index.js";
import { Manager } from "../index.js";
import { range, variablesOf } from "../puzzles/helpers.js";

/** Arguments: a truth table, then an order. Exits with 0 only if standard input holds that function, and saves it. */
const PROGRAM = `
#include <bdd.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  int count = argc - 2, order[16];
  BDD built = 0, loaded;
  bdd_init(100000, 1000);
  bdd_gbc_hook(NULL);
  bdd_setvarnum(count);
  for (int level = 0; level < count; level++) order[level] = atoi(argv[level + 2]);
  bdd_setvarorder(order);
  for (int bits = 0; argv[1][bits]; bits++) {
    BDD row = argv[1][bits] == '1';
    for (int v = 0; v < count; v++) row = bdd_addref(bdd_and(row, bits >> v & 1 ? bdd_ithvar(v) : bdd_nithvar(v)));
    built = bdd_addref(bdd_or(built, row));
  }
  return bdd_load(stdin, &loaded) || loaded != built || bdd_save(stdout, built);
}
`;

const hasBuddy = () =>
  hasProgram("cc", "gcc") &&
  hasRequirement("BuDDy is missing (Debian package libbdd-dev)", () => succeeds("cc", ["-E", "-"], "#include <bdd.h>"));

test.runIf(hasBuddy())("BuDDy loads what we save, and we load what it saves, under other orders", () => {
  const program = join(scratchFolder(), "exchange");
  writeFileSync(`${program}.c`, PROGRAM);
  execFileSync("cc", [`${program}.c`, "-o", program, "-lbdd", "-lm"]);
  const random = new Random(1);
  for (const density of [0, 1, ...range(30).map(() => random.fraction())]) {
    const table = range(64).map(() => Number(random.fraction() < density));
    const manager = new Manager({ variables: 6 });
    manager.setOrder(random.shuffled(range(6)));
    const row = (bits) => manager.and(variablesOf(manager).map((x, v) => ((bits >> v) & 1 ? x : x.not())));
    const f = manager.or(range(64).flatMap((bits) => (table[bits] ? [row(bits)] : [])));
    const args = [table.join(""), ...random.shuffled(range(6)).map(String)];

    const theirs = execFileSync(program, args, { input: saveBuddy(f), encoding: "utf8" });
    expect(loadBuddy(theirs, manager).equals(f)).toBe(true);
    expect(loadBuddy(theirs).nodeCount()).toBe(parseInt(theirs));
    expect(spawnSync(program, args, { input: saveBuddy(f.not()) }).status).toBe(1);
  }
});
