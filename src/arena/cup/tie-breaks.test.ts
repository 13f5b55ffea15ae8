import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../../common/random.js";
import { PRESETS } from "../../mancala/rules.js";
import { planTournament } from "./plan.js";
import { drawLot } from "./draw.js";

/** Plays one group. `lead(first, second)` is how many stones the first player ends ahead by, or "forfeit". */
function standings(names, lead, seed = 1) {
  const setup = { names, game: "mancala", rules: PRESETS.mancala2003, seed, losers: "none" };
  const results = planTournament(setup, new Map()).pending.map(({ id, first, second }) => {
    const by = lead(first, second);
    if (by === "forfeit") return [id, { winner: second, stores: [70, 0], forfeits: [{ player: 0, cause: "error" }] }];
    return [id, { winner: by > 0 ? first : by < 0 ? second : null, stores: [64 + by / 2, 64 - by / 2], forfeits: [] }];
  });
  return planTournament(setup, new Map(results)).groups[0].standings;
}

/** Games that `leads` leaves out are drawn. */
const summary = (names, leads) =>
  standings([...names], (first, second) => leads[first + second] ?? 0).map(({ name, decidedBy, against }) =>
    [name, decidedBy ?? "points", ...against].join(" "),
  );

test("head-to-head comes before a better margin", () => {
  const leads = { ab: 2, bc: 40, bd: 40, cd: 2 };
  expect(summary("abcd", leads)).toEqual(["a head-to-head", "b head-to-head", "c points", "d points"]);
});

test("the record against other finishers is read from the top of the group down", () => {
  // b and c have 3 points each and drew twice. b took a point more from the winner, c from the last.
  const leads = { ac: 2, ca: -2, ad: 2, cd: 60, dc: -60 };
  expect(summary("abcd", leads)).toEqual(["a points", "b record-against a", "c record-against a", "d points"]);
});

test("a three-way circle goes to stone margin", () => {
  expect(summary("abc", { ab: 2, bc: 20, ca: 6 })).toEqual(["b stone-margin", "a stone-margin", "c stone-margin"]);
});

test("those left level by a three-way split start again with head-to-head", () => {
  // The circle's margins are +8, -4 and -4. Of the two that remain, b beat c.
  expect(summary("abc", { ab: 10, bc: 6, ca: 2 })).toEqual(["a stone-margin", "b head-to-head", "c head-to-head"]);
});

test("crashing while ahead costs more than the worst finish", () => {
  const table = standings(["a", "b"], (first) => (first === "a" ? "forfeit" : -126));
  expect(table.map(({ name, points, margin }) => [name, points, margin])).toEqual([
    ["b", 1, 2],
    ["a", 1, -2],
  ]);
});

/** The rules on a cross table: everyone holds a shared place, which is improved one test at a time. */
function model(names, lead, lot) {
  const sum = (values) => values.reduce((a, b) => a + b, 0);
  const taken = (a, b) => (a === b ? 0 : (Math.sign(lead(a, b)) - Math.sign(lead(b, a)) + 2) / 2);
  const total = (a) => sum(names.map((b) => taken(a, b)));
  const place = Object.fromEntries(names.map((a) => [a, names.filter((b) => total(b) > total(a)).length]));
  const at = (p) => names.filter((a) => place[a] === p);
  const rules = {};
  for (;;) {
    const places = names.map((_, p) => p);
    const versus = (p) => (a) => sum(at(p).map((b) => taken(a, b)));
    const next = [
      ...places.map((p) => [p, "head-to-head", versus(p)]),
      ...places.flatMap((p) => places.map((q) => [p, "record-against", versus(q)])),
      ...places.map((p) => [p, "stone-margin", (a) => sum(names.map((b) => lead(a, b) - lead(b, a)))]),
      ...places.map((p) => [p, "lot", (a) => -lot(a)]),
    ].find(([p, , value]) => new Set(at(p).map(value)).size > 1);
    if (!next) return places.map((p) => [at(p)[0], total(at(p)[0]), rules[at(p)[0]] ?? null]);
    const [p, rule, value] = next;
    const moves = at(p).map((a) => [a, at(p).filter((b) => value(b) > value(a)).length]);
    for (const [a, down] of moves) [place[a], rules[a]] = [p + down, rule];
  }
}

test("standings agree with a plain model, in groups of every size", () => {
  const seen = new Set();
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 6 }), fc.nat(), fc.integer({ min: 0, max: 12 }), (size, seed, draws) => {
      const names = [..."abcdef"].slice(0, size);
      const random = new Random(seed);
      const leads = Array.from({ length: 36 }, () => random.pick([2, -2, 4, -4, ...Array(draws).fill(0)]));
      const lead = (a, b) => leads[6 * names.indexOf(a) + names.indexOf(b)];
      const table = standings(names, lead, seed);
      expect(table.map((row) => [row.name, row.points, row.decidedBy])).toEqual(
        model(names, lead, drawLot(names, seed)),
      );
      for (const row of table)
        seen.add(`${table.filter(({ points }) => points === row.points).length} ${row.decidedBy}`);
    }),
    { numRuns: 1500 },
  );
  for (const rule of ["head-to-head", "record-against", "stone-margin", "lot"]) {
    for (const level of [2, 3]) expect(seen).toContain(`${level} ${rule}`);
  }
});
