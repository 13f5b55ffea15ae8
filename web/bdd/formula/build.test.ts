import { expect, it } from "vitest";
import { build } from "./build.js";

const CNF = "c 1 café\np cnf 3 2\n1 2 0\n-1 3 0\n";
const open = (...parts) => build({ file: new File(parts, "f.cnf") });

it.each([
  ["plain", CNF],
  ["CRLF", CNF.replaceAll("\n", "\r\n")],
  ["CR", CNF.replaceAll("\n", "\r")],
  ["a byte-order mark", `\uFEFF${CNF}`],
])("reads a file: %s", async (_, text) => {
  expect((await open(text)).facts).toMatchObject({ count: 4n, names: ["café", "x2", "x3"], warnings: [] });
});

it.each([
  ["Latin-1", Buffer.from(CNF, "latin1"), "not UTF-8"],
  ["UTF-16", Buffer.from(`\uFEFF${CNF}`, "utf16le"), "not UTF-8"],
  ["empty", "", "no header"],
  ["huge", new Uint8Array(20_000_001), "limit of 20 MB"],
  ["too many variables", "p cnf 100001 0", "100,001 variables"],
])("refuses a file: %s", (_, contents, cause) => expect(open(contents)).rejects.toThrow(cause));

it("orders an expression's variables by name, numbers by value, or as written", async () => {
  const names = async (byName) => (await build({ expression: "x10 & x9 | a", byName })).facts.names;
  expect([await names(true), await names(false)]).toEqual([
    ["a", "x9", "x10"],
    ["x10", "x9", "a"],
  ]);
});

it("counts a UVL model over its features", async () => {
  const { facts } = await open("features\n R\n  [2]\n   A\n   B\n   C");
  expect(facts).toMatchObject({ names: ["R", "A", "B", "C"], count: 3n });
});
