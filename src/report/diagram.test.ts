import { expect, test } from "vitest";
import { Manager } from "../bdd/index.js";
import { diagramSvg } from "./diagram.js";

const labels = (svg) =>
  [...svg.matchAll(/<text [^>]*? y="(.*?)".*?>(.*?)<\/text>/g)].map(([, y, text]) => ({ y: Number(y), text }));

test("each level has its own row, in order, and each node one dashed edge", async () => {
  const f = new Manager({ variables: ["a", "b", "c", "d"] }).parse("a & (b ^ c) | !a & d");
  const svg = await diagramSvg(f);
  const rows = new Map();
  for (const { y, text } of labels(svg).sort((p, q) => p.y - q.y)) rows.set(y, [...(rows.get(y) ?? []), text].sort());
  expect([...rows.values()].map((row) => row.join(""))).toEqual(["a", "b", "cc", "d", "01"]);
  expect(svg.match(/stroke-dasharray/g)).toHaveLength(f.nodeCount());
});

test("names stay text", async () => {
  const manager = new Manager({ variables: ['<b>"&lt;\\N\u0001\\'] });
  const texts = labels(await diagramSvg(manager.variable(0))).map(({ text }) => text);
  expect(texts).toContain("&lt;b&gt;&quot;&amp;lt;\\N\uFFFD\\");
});

test("a constant is one terminal", async () => {
  expect(labels(await diagramSvg(new Manager().true)).map(({ text }) => text)).toEqual(["1"]);
});
