/** `abax serve` with a league's or a match's folder. */
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { runLeague } from "../src/arena/index.js";
import { expectPresentable, hasChromium, openPage, serveApp } from "./support/app.js";
import { root, scratchFolder } from "./support/cli.js";
import { folderOf, randomRunner, SMALL_RULES } from "./support/tournament.js";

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
  expect(await page.getByRole("row").nth(1).innerText()).toMatch(/^1\s+minimax:depth=4\s+1–5\s+0\.875\s+436/);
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
  await page.getByRole("columnheader", { name: "Winner" }).waitFor();
  expect(await page.locator("tbody td:nth-child(4)").allTextContents()).toEqual(Array(2).fill("minimax:depth=4"));
  await page.getByRole("link", { name: "Games" }).click();
  await page.getByRole("link", { name: "Game 20" }).click();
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
    .getByRole("link", { name: /^Game \d/ })
    .first()
    .click();
  await page.getByRole("heading", { name: /wins|draw/ }).waitFor();

  // A run that stops leaves no page with the old standings.
  await runLeague({ ...options, pairs: 50, stop: AbortSignal.abort() });
  expect(existsSync(files[1])).toBe(false);
});

test.runIf(hasChromium)("a match's game is replayed from its own start", async () => {
  const page = await openPage(await serveApp(matchFolder()));
  await page.getByRole("link", { name: "Game 1" }).click();
  await page.getByRole("heading", { name: /wins|draw/ }).waitFor();
  expect(await page.getByRole("status").last().innerText()).toContain(`${fromBoard.second} moves first`);
});
