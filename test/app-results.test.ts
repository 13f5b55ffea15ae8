/** `abax serve` with a league's or a match's folder. */
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { runLeague, runTournament } from "../src/arena/index.js";
import { expectPresentable, hasChromium, openPage, serveApp, SIZES } from "./support/app.js";
import { root, scratchFolder } from "./support/cli.js";
import { folderOf, randomRunner, SMALL_RULES, walkoverRunner } from "./support/tournament.js";

const league = join(root, "test/samples/league-v1");
const fromBoard = JSON.parse(readFileSync(join(root, "test/samples/game-v2.json"), "utf8"));
const matchFolder = () => folderOf({ "game-0001.json": JSON.stringify({ ...fromBoard, output: ["secret", ""] }) });
const get = (url, route) => fetch(new URL(`results/v1/${route}`, url));

test("a match's output is withheld unless it is asked for, and only listed games are served", async () => {
  const folder = folderOf({ "other.json": JSON.stringify(fromBoard) }, matchFolder());
  const [url, showing] = await Promise.all([serveApp(folder), serveApp(folder, "--show-output")]);
  const { kind, players } = await (await get(url, "state.json")).json();
  expect([kind, players[0].name, players[0].points + players[1].points]).toEqual(["match", fromBoard.first, 1]);
  expect(await (await get(url, "games/game-0001.json")).text()).not.toContain("secret");
  expect(await (await get(showing, "games/game-0001.json")).text()).toContain("secret");
  expect((await get(url, "games/other.json")).status).toBe(404);
});

test.runIf(hasChromium)("a league that begins in the served folder shows its standings and games", async () => {
  const folder = scratchFolder();
  const page = await openPage(await serveApp(folder));
  await page.getByText("Waiting for the tournament").waitFor();
  cpSync(league, folder, { recursive: true });
  await page.getByText("6 entrants · 20 games").waitFor();
  expect(await page.getByRole("row").nth(1).innerText()).toMatch(/^1\s+minimax:depth=4\s+0\.875\s+1–5\s+436/);
  await expectPresentable(page, "league");

  // The last of the six could be third to sixth.
  const boxOf = (part) =>
    page
      .locator(`.rank-range ${part}`)
      .last()
      .evaluate((shape) => {
        const { x, width } = shape.getBBox();
        return { x, width };
      });
  const [axis, range, dot] = await Promise.all([".axis", ".range", "circle"].map(boxOf));
  const ranks = [range.x, range.x + range.width, dot.x + dot.width / 2].map((x) => 1 + (5 * x) / axis.width);
  expect(ranks).toEqual([3, 6, 6].map((rank) => expect.closeTo(rank)));

  // A row's points add up to the wins and half the draws of results.csv.
  await page.getByRole("link", { name: "Crosstable" }).click();
  await page.locator(".league-crosstable").waitFor();
  const totals = [];
  for (const row of await page.locator("tbody tr").all()) {
    const cells = await row.locator(".chip").allTextContents();
    totals.push(cells.reduce((sum, text) => sum + parseFloat(text.replace("½", ".5")), 0));
  }
  expect(totals).toEqual([7, 5, 3, 3, 2, 0]);
  await expectPresentable(page, "league-crosstable");
  await page.getByRole("link", { name: "0–2: random against minimax:depth=4" }).click();
  await page.getByRole("columnheader", { name: "Result" }).waitFor();
  expect(await page.locator(".game-side:has(.win) .name").allTextContents()).toEqual(Array(2).fill("minimax:depth=4"));
  await page.getByRole("link", { name: "Games" }).click();
  await page.locator(".game-number").nth(19).click();
  await page.getByRole("heading", { name: /wins|draw/ }).waitFor();
});

test.runIf(hasChromium)("a league's page to post has its tables and replays, and withholds output", async () => {
  const { play } = randomRunner();
  const options = {
    handIns: folderOf({ "<img src=x>-mancala": "a", "bob-mancala": "b" }),
    out: scratchFolder(),
    against: ["greedy"],
    showNames: true,
    rules: SMALL_RULES,
    runner: { play: async (job) => ({ ...(await play(job)), output: ["my-source", ""] }) },
  };
  const { files } = await runLeague({ ...options, showOutput: true });
  expect(readFileSync(files[1], "utf8")).toContain("my-source");
  const { ranking } = await runLeague(options);
  expect(readFileSync(files[1], "utf8")).not.toContain("my-source");

  const page = await openPage(pathToFileURL(files[1]).href);
  expect(await page.title()).toBe("Mancala league");
  expect(await page.locator("tbody .name").allTextContents()).toEqual(ranking);
  await page.getByRole("link", { name: "Crosstable" }).click();
  await page.getByRole("link", { name: "bob against greedy" }).click();
  await page
    .getByRole("link", { name: /^Game [\da-f]{8}-g\d+$/ })
    .first()
    .click();
  await page.getByRole("heading", { name: /wins|draw/ }).waitFor();

  // A run that stops leaves no page with the old standings.
  const stop = new AbortController();
  await runLeague({ ...options, pairs: 50, stop: stop.signal, onProgress: () => stop.abort() });
  expect(existsSync(files[1])).toBe(false);
});

test.runIf(hasChromium)("a match's game is replayed from its own start", async () => {
  const page = await openPage(await serveApp(matchFolder()));
  await page.getByRole("link", { name: "Game 1" }).click();
  await page.getByRole("heading", { name: /wins|draw/ }).waitFor();
  expect(await page.getByRole("status").last().innerText()).toContain(`${fromBoard.second} moves first`);
});

/** A league that has been run twice. The second time, a late hand-in wins every game. */
async function ladderOf30() {
  const names = ["Zoë", "a-name-that-is-far-too-long-for-a-phone", "eve", "broken", "crash"];
  names.push(...Array.from({ length: 25 }, (_, i) => `stu${i + 1}`));
  const sourceOf = (name) => (name === "eve" ? 'export * from "abax/mancala";' : `// ${name}`);
  const files = names.map((name) => [`${name}-mancala.mjs`, sourceOf(name)]);
  const handIns = folderOf(Object.fromEntries(files.slice(0, -1)));
  const options = { handIns, out: scratchFolder(), rules: SMALL_RULES, pairs: 1, showNames: true };
  await runLeague({ ...options, runner: walkoverRunner(names) });
  folderOf(Object.fromEntries(files), handIns);
  return runLeague({ ...options, runner: walkoverRunner(names.toReversed()) });
}

/** Whether all of it is on the screen, and nothing covers its middle. */
const isInView = (locator) =>
  locator.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const fits = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    return fits && element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
  });

test.runIf(hasChromium)(
  "a student in a class of 30 finds a score, games and a history on a phone",
  async () => {
    const { files } = await ladderOf30();
    const page = await openPage(pathToFileURL(files[1]).href, { viewport: SIZES.phone });
    const link = (name) => page.getByRole("link", { name, exact: true }).first();
    const row = page.getByRole("row").filter({ hasText: "far-too-long" });
    expect([await isInView(row.locator(".name")), await isInView(row.getByText(/^0\.\d{3}$/))]).toEqual([true, true]);
    expect(await page.getByRole("row").filter({ hasText: "Abax's engine" }).locator(".name").innerText()).toBe("eve");

    await link("Crosstable").click();
    await page.locator(".league-crosstable .scroller").evaluate((box) => {
      box.scrollIntoView();
      box.scrollTo(box.scrollWidth, box.scrollHeight);
    });
    for (const part of ["thead .name", "tbody .name", ".chip"])
      expect(await isInView(page.locator(part).last()), part).toBe(true);

    await link("Games").click();
    for (const [text, name] of [
      ["stu1", "stu1"],
      ["zoe", "Zoë"],
    ]) {
      await page.getByLabel("Find an entrant").fill(text);
      await expect.poll(() => page.getByRole("link", { name, exact: true }).count()).toBe(50);
      await page.getByText("Page 1 of 2", { exact: true }).waitFor();
    }

    await link("Zoë").click();
    await page.getByText("Rank 2 of 30 · score 0.966 · 56 won, 0 drawn, 2 lost").waitFor();
    const plot = page.getByRole("img", { name: /: rank 1; .*: rank 2$/ });
    const heights = await plot
      .locator("circle")
      .evaluateAll((dots) => dots.map((dot) => parseFloat(dot.getAttribute("cy"))));
    expect(heights).toEqual([0, expect.closeTo(100 / 29)]);
    const endsAgainst = (name) => page.getByRole("row").filter({ hasText: name }).locator(".prose").allTextContents();
    expect(await endsAgainst("broken")).toEqual(Array(2).fill("the loser failed to load"));
    expect(await endsAgainst("crash")).toEqual(Array(2).fill("the loser stopped with an error"));
    await expectPresentable(page, "league-entrant");
    await page.getByRole("row").filter({ hasText: "broken" }).locator(".game-number").first().click();
    await page.getByRole("heading", { name: "Zoë wins: broken failed to load" }).waitFor();

    await link("History").click();
    await page.getByRole("group", { name: "History" }).waitFor();
    expect(await page.locator(".history-line circle").count()).toBe(29 + 30);
    await expectPresentable(page, "league-history");
  },
  300_000,
);

test.runIf(hasChromium)(
  "the page tells of a damaged record, and follows its folder from a league to a cup",
  async () => {
    const out = scratchFolder();
    cpSync(league, out, { recursive: true });
    truncateSync(join(out, "games", readdirSync(join(out, "games"))[0]), 40);
    const page = await openPage(await serveApp(out));
    await page.getByText("leave out 1 game with a damaged record").waitFor();

    rmSync(out, { recursive: true });
    const handIns = folderOf({ "ann-mancala": "a", "bob-mancala": "b" });
    await runTournament({ handIns, out, rules: SMALL_RULES, runner: randomRunner() });
    await page.getByRole("link", { name: "Brackets" }).waitFor();
    expect(await page.locator("main").innerText()).not.toMatch(/not answering|damaged/);
  },
);

test.runIf(hasChromium)("the page keeps a league's standings while its folder is unreadable, and says so", async () => {
  const out = scratchFolder();
  cpSync(league, out, { recursive: true });
  const page = await openPage(await serveApp(out));
  await page.getByText("6 entrants · 20 games").waitFor();

  writeFileSync(join(out, "league.json"), "{");
  await page.getByText("cannot read the records").waitFor();
  expect(await page.locator("main").innerText()).toContain("6 entrants · 20 games");
  cpSync(league, out, { recursive: true });
  await page.getByText("cannot read the records").waitFor({ state: "detached" });
});
