import { expect, test } from "vitest";
import { drawGroups, drawNotes } from "./draw.js";

const field = (size) => Array.from({ length: size }, (_, i) => `e${i}`);

test("every field from 2 to 100 is split into as many groups of 4 as 4s and 5s allow", () => {
  const nearest = { 2: [2], 3: [3], 6: [6], 7: [3, 4], 11: [3, 4, 4] };
  for (let size = 2; size <= 100; size++) {
    const groups = drawGroups(field(size), size);
    let fours = Math.floor(size / 4);
    while (fours >= 0 && (size - 4 * fours) % 5 !== 0) fours--;
    const expected = fours < 0 ? nearest[size] : [...Array(fours).fill(4), ...Array((size - 4 * fours) / 5).fill(5)];
    expect(groups.map(({ members }) => members.length).sort()).toEqual(expected);
    expect(groups.flatMap(({ members }) => members).sort()).toEqual(field(size).sort());
    expect(drawNotes(size)).toHaveLength(fours < 0 ? 1 : 0);
    expect(drawGroups(field(size).reverse(), size)).toEqual(groups);
  }
});

test("over many seeds, an entrant is as likely to land in one group as in another", () => {
  const counts = [0, 0, 0, 0];
  for (let seed = 0; seed < 2000; seed++) {
    counts[drawGroups(field(16), seed).findIndex(({ members }) => members.includes("e0"))]++;
  }
  // Four standard deviations.
  for (const count of counts) expect(Math.abs(count - 500)).toBeLessThan(78);
});

test("groups are named like a spreadsheet's columns", () => {
  const names = drawGroups(field(4 * 703), 1).map(({ name }) => name);
  expect([0, 25, 26, 51, 52, 701, 702].map((i) => names[i])).toEqual(["A", "Z", "AA", "AZ", "BA", "ZZ", "AAA"]);
});
