import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { abax, abaxError, abaxJson } from "../../../test/support/cli.js";

const FROM_INPUT = ["bdd", "fault-tree", "-"];
const twoTops = `<opsa-mef>
  <define-gate name="one"><not><event name="a\u009b"/></not></define-gate>
  <define-gate name="two"><event name="b"/></define-gate>
  <define-basic-event name="a\u009b"><float value="0.25"/></define-basic-event>
</opsa-mef>`;

test("the example's JSON has the values of a calculation by hand", () => {
  const pump = 1 - Math.exp(-2e-6 * 1000);
  const noFlow = 0.95 * pump * pump + 0.05 * (1 - 0.9 * (1 - pump));
  expect(
    abaxJson(["bdd", "fault-tree", "examples/cooling.xml", "--mission-time", "1000", "--list", "1"]),
  ).toMatchObject({
    probability: expect.closeTo(1 - (1 - noFlow) * (1 - 1e-4), 14),
    missionTime: 1000,
    cutSets: "4",
    cutSetsBySize: { 1: "1", 2: "3" },
    listed: [{ events: ["power-cut", "flat-battery"] }],
  });
});

test("the manual shows the example's real output", () => {
  const { stdout } = abax(["bdd", "fault-tree", "examples/cooling.xml"]);
  expect(readFileSync("docs/fault-trees.md", "utf8")).toContain(`\`\`\`text\n${stdout}\`\`\``);
});

test("a tree that is not coherent says what its cut sets mean, and its names stay text", () => {
  const { stdout } = abax([...FROM_INPUT, "--top", "one"], { input: twoTops });
  expect(stdout).toMatch(/Probability: 0.75\n\nThe tree is not coherent.*\n.*if no other event occurs/);
  expect(stdout).toMatch(/\(no event is needed\)\n\nEvent .*\na\\u009b +0.25 +-1 /);
});

test("a mission time keeps its decimals, and gets a warning if it plays no part", () => {
  const { stdout } = abax(["bdd", "fault-tree", "examples/cooling.xml", "--mission-time", "0.0004"]);
  expect(stdout).toContain("mission time of 0.0004 hours");
  const { stderr } = abax([...FROM_INPUT, "--top", "one", "--mission-time", "24"], { input: twoTops });
  expect(stderr).toContain("--mission-time plays no part");
});

test("the probability is printed even if the cut sets then pass a limit, and can be asked for alone", () => {
  // Over half of 40 pairs must fail, and each fails with probability 0.5.
  const pairs = Array.from({ length: 40 }, (_, i) => [`a${i}`, `b${i}`]);
  const gates = pairs.map(([a, b]) => `<and><event name="${a}"/><event name="${b}"/></and>`);
  const events = pairs
    .flat()
    .map((name) => `<define-basic-event name="${name}"><sqrt><float value="0.5"/></sqrt></define-basic-event>`);
  const input = `<opsa-mef>
    <define-gate name="top"><atleast min="21">${gates.join("")}</atleast></define-gate>${events.join("")}
  </opsa-mef>`;
  const { status, stdout, stderr } = abax([...FROM_INPUT, "--max-nodes", "1400", "--json"], { input });
  const exactlyHalf = 137_846_528_820 / 2 ** 40;
  expect(JSON.parse(stdout)).toMatchObject({ probability: expect.closeTo((1 - exactlyHalf) / 2, 12), coherent: true });
  expect(JSON.parse(stdout)).not.toHaveProperty("cutSets");
  expect(stderr).toMatch(/the minimal cut sets were not found: the node limit/);
  expect(status).toBe(2);
  expect(abax([...FROM_INPUT, "--max-nodes", "1400", "--probability-only"], { input })).toMatchObject({
    status: 0,
    stdout: "Top event: top, over 80 basic events\nProbability: 0.437315\n",
    stderr: "",
  });
});

test("errors name the flag that helps", () => {
  expect(abaxError(FROM_INPUT, { input: twoTops })).toMatch(/2 top events: "one", "two"\.\n.*--top/);
  expect(abaxError([...FROM_INPUT, "--top", "two"], { input: twoTops })).toMatch(
    /input: line 3: .*\n.*--cut-sets-only/,
  );
});
