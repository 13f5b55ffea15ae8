import { expect, test } from "vitest";
import { allRows, findDelimiter, findHeader } from "./rows.js";

test.each([
  ["name,team\nAnn,a;b\nBo,c;d", ","],
  ["Class 4, spring\nRoom 2, north\nname;mark\nAnn;1,5\nBo;2,5", ";"],
  ["Lee, Ann\tred\nKim, Bo\tblue", "\t"],
  ['"a;b","c"\n"d;e","f"', ","],
  ["name,team", ","],
  ["Names, sorted\nAnn\nBo", undefined],
])("finds the delimiter of %j", (text, delimiter) => {
  expect(findDelimiter(text)).toBe(delimiter);
});

test.each([
  ["name,email\nAnn,a@x", 1],
  ["Class list\nname,email\nAnn,a@x", 2],
  ["Teacher,t@x\n\nname,email\nAnn,a@x\nBo,b@x", 3],
  ["name,email\nAnn,unknown\nBo,b@x", 1],
  ["Ann,a@x\nBo,unknown\nCy,c@x", undefined],
])("finds the header of %j", (text, line) => {
  expect(findHeader(allRows(text, ","), (cell) => cell.includes("@"))?.line).toBe(line);
});

test("counts empty lines and those inside quotes", () => {
  expect(allRows('a,"b\nc"\n\n,\nd', ",").map((row) => row.line)).toEqual([2, 5]);
  expect(() => allRows('a\n\n"b\nc', ",")).toThrow("line 3: a quote is never closed");
});
