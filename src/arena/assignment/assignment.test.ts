import { join } from "node:path";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { root } from "../../../test/support/cli.js";
import { folderOf } from "../../../test/support/tournament.js";
import { sourcesOf } from "../entrants/entrant.js";
import { readIntake } from "../intake/read-intake.js";
import { readAssignment } from "./assignment-file.js";
import { Course } from "./course.js";

const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, data]) => [path, Buffer.from(data)])));
const ADAPTER = { "course-connect4.py": "adapter", "board.py": "board" };
const OWN = { "agent.py": "import helper", "helper.py": "helper" };
const under = (prefix, files = OWN) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [prefix + path, text]));

async function read(files, main = "agent.py") {
  const course = await Course.open({ main, adapter: folderOf(ADAPTER) }, "connect4");
  const intake = await readIntake({ handIns: folderOf(files) }, { game: "connect4", playing: { course, runner: {} } });
  const texts = intake.entrants.map((entrant) => {
    const visible = [...sourcesOf(entrant).files].filter(([path]) => !path.startsWith("."));
    return Object.fromEntries(visible.map(([path, bytes]) => [path, Buffer.from(bytes).toString()]));
  });
  return { ...intake, texts };
}

test("a file of version 1 opens", async () => {
  expect(await readAssignment(join(root, "test/samples/assignment-v1.json"))).toEqual({
    game: "connect4",
    time: 2,
    against: ["random", "greedy"],
    course: { main: "agent.py", adapter: join(root, "test/samples/adapter") },
  });
});

test.each([
  [{ version: 1, tiem: 2 }, "not 'tiem'"],
  [{ version: 1, sandbox: "off" }, "not 'sandbox'"],
  [{ version: 1, time: "2" }, "time must be a number"],
  [{ version: 1, main: "agent.py" }, "need each other"],
  [{ version: 2 }, "newer Abax"],
  [{}, "version must be 1"],
  [null, "must be an object"],
])("%j is refused", async (data, message) => {
  await expect(readAssignment(join(folderOf({ "a.json": JSON.stringify(data) }), "a.json"))).rejects.toThrow(message);
});

test.each([
  ["ann", under("ann/")],
  ["ann", under("ann/hw/src/")],
  ["ann", { "ann.zip": zipOf(under("hw/")) }],
  ["ann", { "ann/hw.zip": zipOf(OWN) }],
  ["ann", { "ann/Agent (1).PY": OWN["agent.py"], "ann/helper.py": "helper" }],
  ["ann", under("ann/", { ...OWN, "BOARD.py": "", "board/__init__.py": "", "board.so": "", "Course-connect4.js": "" })],
  ["leeann", { "leeann_11_501_agent-2.py": OWN["agent.py"], "leeann_11_502_helper-1.py": "helper" }],
  ["leeann", { "leeann_11_501_agent.py": "old", "leeann_11_502_hw.zip": zipOf(OWN) }],
  ["Ann Lee", under("Ann Lee_7001_assignsubmission_file/")],
  ["alee", under("Lab_alee_attempt_2026-01-23-11-51-00_")],
  ["Ann Lee", under("483920-117734 - Ann Lee - Jan 5, 2026 1230 PM - ")],
  ["9001", under("submission_9001/")],
  ["octo", under("lab-submissions/lab-octo/")],
])("hand-in %# is %s's, under the course's files and a pseudonym", async (name, files) => {
  const { entrants, texts, pseudonyms } = await read(files);
  expect(texts).toEqual([{ ...ADAPTER, ...OWN }]);
  expect([entrants[0].name, [...pseudonyms.keys()]]).toEqual([name, [name]]);
});

test("a main file goes to the folder that the course names", async () => {
  const { texts } = await read({ ...under("class/ann/"), ...under("class/bob/repo/agents/") }, "agents/agent.py");
  expect(texts).toEqual(Array(2).fill({ ...ADAPTER, ...under("agents/") }));
});

test("a hand-in that cannot play is left out alone", async () => {
  const bad = { "bob/notes.txt": "", "cy/a/agent.py": "", "cy/b/agent.py": "", "di.zip": "no zip" };
  const { entrants, leftOut } = await read({ ...under("ann/"), ...bad });
  expect(entrants.map(({ name }) => name)).toEqual(["ann"]);
  expect(leftOut.map(({ path }) => path).sort()).toEqual(["bob", "cy", "di.zip"]);
});

test("an adapter that holds the starter is refused", async () => {
  const adapter = folderOf({ ...ADAPTER, "Agent.py": "" });
  await expect(Course.open({ main: "agent.py", adapter }, "connect4")).rejects.toThrow("would play for every student");
});
