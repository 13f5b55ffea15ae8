/** `abax serve` with a league's or a match's folder. */
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectPresentable, hasChromium, openPage, serveApp } from "./support/app.js";
import { root, scratchFolder } from "./support/cli.js";
import { folderOf } from "./support/tournament.js";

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
  await page.getByRole("link", { name: "Games" }).click();
  await page.getByRole("link", { name: "Game 20" }).click();
  await page.getByRole("heading", { name: /wins|draw/ }).waitFor();
});

test.runIf(hasChromium)("a match's game is replayed from its own start", async () => {
  const page = await openPage(await serveApp(matchFolder()));
  await page.getByRole("link", { name: "Game 1" }).click();
  await page.getByRole("heading", { name: /wins|draw/ }).waitFor();
  expect(await page.getByRole("status").last().innerText()).toContain(`${fromBoard.second} moves first`);
});
