import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { findBaseline, isNearNeeds, markItem, readRubric } from "../src/arena/grades/rubric.js";
import { fillGradebook, runLeague, runRubricMatches, runTournament } from "../src/arena/index.js";
import { root, scratchFolder } from "./support/cli.js";
import { folderOf, rankedRunner } from "./support/tournament.js";

const SAMPLE = join(root, "test/samples/rubric-v1.json");
const BASELINES = ["random", "minimax:depth=3"];
const RANKING = ["annie", "minimax:depth=3", "bobby", "random", "crashy"];
const rubricOf = (items, version = 1) => join(folderOf({ "r.json": JSON.stringify({ version, items }) }), "r.json");
const programs = (names) => folderOf(Object.fromEntries(names.map((name) => [`${name}-mancala.mjs`, `// ${name}`])));

/** Every player prints, and every loser forfeits, with a text that says whose it is. */
const runner = {
  async play(job) {
    const record = await rankedRunner(RANKING).play(job);
    const names = [record.first, record.second];
    const forfeits = record.forfeits.map((each) => ({ ...each, message: `fault-of-${names[each.player]} <b>"é"]` }));
    return { ...record, forfeits, output: names.map((name) => `print-of-${name}</script>`) };
  },
};

async function league(options) {
  const out = scratchFolder();
  await runLeague({ handIns: programs(["annie", "bobby", "crashy"]), out, runner, pairs: 1, ...options });
  return out;
}

async function fill(results, options, contents = "id,Grade\nannie,\nbobby,\ncrashy,\nnobody,\n") {
  const folder = folderOf({ "in.csv": contents });
  const [gradebook, out] = [join(folder, "in.csv"), join(folder, "out.csv")];
  const report = await fillGradebook({ results, gradebook, out, column: "Grade", ...options });
  return { ...report, text: readFileSync(out, "utf8") };
}

test("a score of exactly what an item needs earns it, and half a game less does not", () => {
  for (let percent = 1; percent <= 100; percent++) {
    const item = { against: "x", points: 5, needs: Number(`${percent}e-2`) };
    for (const hundreds of [1, 3, 7]) {
      const earned = [0, 0.5].map((less) => markItem(item, percent * hundreds - less, 100 * hundreds).earned);
      expect(earned).toEqual([5, 0]);
    }
  }
});

test("an item could go either way only while its score's interval holds what it needs", () => {
  // Wilson's interval for 81 of 263 is 0.2553 to 0.3662 (Newcombe 1998).
  const ends = (needs) => markItem({ against: "x", points: 100, needs }, 81, 263);
  expect([undefined, 0.25, 0.26, 0.36, 0.37].map(ends).map(({ low, high }) => [low, high])).toEqual([
    [25.53, 36.62],
    [100, 100],
    [0, 100],
    [0, 100],
    [0, 0],
  ]);
});

test("a score below what an item needs earns by its band", async () => {
  const partial = [
    { from: 0.7, points: 20 },
    { from: 0.2, points: 10 },
  ];
  const [item] = await readRubric(rubricOf([{ against: "x", points: 25, needs: 0.9, partial }]));
  expect([20, 18, 17, 14, 13, 4, 3].map((won) => markItem(item, won, 20).earned)).toEqual([25, 25, 17, 14, 6.5, 2, 0]);
  expect([17, 8].map((won) => isNearNeeds(markItem(item, won, 20)))).toEqual([true, false]);
  for (const change of [{ needs: undefined }, { needs: 0.7 }, { points: 19 }, { partial: partial.toReversed() }]) {
    await expect(readRubric(rubricOf([{ ...item, ...change }]))).rejects.toThrow("each band");
  }
});

test.each([
  ["staff/easy.py", "easy"],
  ["staff/easy/", "easy"],
  ["staff/easy-mancala.py", "easy"],
  ["easy.2", undefined],
])("the item against %s means %s", (against, name) => {
  expect(findBaseline({ against, points: 1 }, ["hard", "easy"])).toBe(name);
});

test("grading tells of a baseline's forfeits", async () => {
  const against = [join(programs(["bobby"]), "bobby-mancala.mjs")];
  const results = await league({ handIns: programs(["annie", "crashy"]), against });
  const { warnings } = await fill(results, { rubric: rubricOf([{ against: "bobby", points: 1 }]) });
  expect(warnings).toEqual([expect.stringContaining("your player bobby forfeited 2 games")]);
});

test("a league is graded by a rubric, and Gradescope gets the same points", async () => {
  const results = await league({ against: BASELINES });
  const report = await fill(results, { rubric: SAMPLE });
  expect(report.text).toBe("id,Grade\nannie,8\nbobby,5\ncrashy,\nnobody,\n");
  expect(report.grades[1]).toMatchObject({
    margin: 5,
    items: [
      { earned: 5, score: 1 },
      { earned: 0, games: 2 },
    ],
  });
  expect((await fill(results, { rubric: SAMPLE, fallbackGrade: 1 })).text).toContain("crashy,1");

  const file = join(scratchFolder(), "results.json");
  const score = (player) =>
    runRubricMatches({ players: [player], rubric: SAMPLE, games: 2, runner, gradescope: { file } });
  expect((await score(programs(["bobby"]))).items).toEqual(report.grades[1].items);
  const written = () => JSON.parse(readFileSync(file, "utf8"));
  expect(written()).toMatchObject({
    score: 5,
    tests: [
      { score: 5, max_score: 5 },
      { score: 0, max_score: 3 },
    ],
  });
  expect(JSON.stringify(written())).not.toContain("fault-of-random");
  await expect(score(scratchFolder())).rejects.toThrow("it is empty");
  expect(written()).toMatchObject({ score: 0, tests: [{ max_score: 5 }, { max_score: 3 }] });

  for (const [options, message] of [
    [
      { rubric: rubricOf([{ against: "greedy", points: 1 }]) },
      /points against .greedy., but the league was played against only/,
    ],
    [{ rubric: rubricOf([{ against: "random", points: 1, needs: 90 }]) }, "needs must be a number from 0 to 1"],
    [{ rubric: rubricOf([{ against: "random", points: 1, need: 1 }]) }, "one of against, points, needs"],
    [{ rubric: rubricOf([]) }, "items must be a list"],
    [{ rubric: rubricOf([], 2) }, "version must be 1"],
    [{ rubric: SAMPLE, scale: [0, 1] }, "takes the place of a scale"],
    [{}, "a scale or a rubric"],
  ])
    await expect(fill(results, options)).rejects.toThrow(message);
});

test("a baseline that is missing is the instructor's fault, and scores nobody", async () => {
  const file = join(scratchFolder(), "results.json");
  const rubric = rubricOf([{ against: "staff-mancala.py", points: 1 }]);
  await expect(runRubricMatches({ players: [scratchFolder()], rubric, gradescope: { file } })).rejects.toThrow("staff");
  expect(existsSync(file)).toBe(false);
});

test.each([
  ["classmates", {}, { scale: [0, 10] }],
  ["baselines", { against: BASELINES }, { rubric: SAMPLE }],
  ["a team", { teams: "team,name\nred,annie\nred,crashy\n" }, { scale: [0, 10] }],
])("feedback among %s holds a student's own text, and nobody else's", async (_, { teams, ...options }, method) => {
  const results = await league({ ...options, teams: teams && join(folderOf({ "t.csv": teams }), "t.csv") });
  const { feedback } = await fill(results, { ...method, feedback: scratchFolder() });
  expect(feedback.map(({ id }) => id)).toEqual(["annie", "bobby", "crashy", "nobody"]);
  for (const { id, file } of feedback) {
    const page = readFileSync(file, "utf8");
    const authors = new Set([...page.matchAll(/(?:print|fault)-of-(\w+)/g)].map((match) => match[1]));
    expect([...authors]).toEqual(id === "nobody" ? [] : [id]);
    expect(["annie", "bobby", "crashy"].filter((name) => name !== id && page.includes(name))).toEqual([]);
    expect(page.includes(`fault-of-${id}`)).toBe(id === "bobby" || id === "crashy");
    expect(page.includes(`${id}</script>`)).toBe(false);
  }
});

test("pages have safe names, and Moodle's column keeps the instructor's comments", async () => {
  const results = await league({ against: BASELINES });
  const options = { rubric: SAMPLE, feedback: scratchFolder() };
  const sheet = 'id,Name,Grade,Feedback comments\nannie,../Å,,"Good, ""very""\ngood"\nbobby,B\nx y,李,,\nX-Y,王,,\n';
  const { text, files } = await fill(results, options, sheet);
  const names = ["a-annie-feedback.html", "b-bobby-feedback.html", "x-y-feedback.html", "x-y-feedback-2.html"];
  expect(files.slice(1).map((file) => basename(file))).toEqual(names);
  expect(readdirSync(options.feedback).sort()).toEqual(names.toSorted());
  const [, annie, bobby] = parse(text);
  expect(annie.slice(2)).toEqual(["8", expect.stringMatching(/^Good, "very"\ngood \[Abax: Your grade is 8 of 8\./)]);
  expect(bobby.slice(2)).toEqual(["5", expect.stringContaining('fault-of-bobby &#60;b&#62;"&#233;")]')]);
  expect((await fill(results, options, text)).text).toBe(text);
});

test("a cup gives feedback too, but has no baselines for a rubric", async () => {
  const out = scratchFolder();
  await runTournament({ handIns: programs(["annie", "bobby"]), out, runner });
  const { feedback } = await fill(out, { scale: [0, 10], feedback: scratchFolder() }, "id,Grade\nbobby,EX\n");
  const page = readFileSync(feedback[0].file, "utf8");
  expect(page).toContain("These games earn 0 of 10");
  expect(page).toContain("fault-of-bobby");
  expect(page).not.toContain("annie");
  await expect(fill(out, { rubric: SAMPLE })).rejects.toThrow("against no baseline");
});

test("a team gets the points of the program that does best by the rubric", async () => {
  const teams = join(folderOf({ "t.csv": "team,name\nred,annie\nred,bobby\n" }), "t.csv");
  const rubric = rubricOf([{ against: "Minimax: depth=3", points: 0.07 }]);
  const { grades } = await fill(await league({ against: BASELINES, teams }), { rubric });
  expect(grades).toMatchObject(["annie", "bobby"].map((id) => ({ id, grade: 0.07, earnedBy: "annie", games: 2 })));
});
