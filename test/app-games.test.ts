/** Games other than Mancala, in the app and on the posted page. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it, onTestFinished } from "vitest";
import { runLeague, runMatch, runTournament } from "../src/arena/index.js";
import { expectPresentable, hasChromium, openPage, serveApp } from "./support/app.js";
import { scratchFolder } from "./support/cli.js";
import { nimWith } from "./support/game-modules.js";
import { folderOf, randomRunner, storedGames } from "./support/tournament.js";

const MARKUP = '</title></script><!--<script><img src="x">&amp;';

/** Random moves, each of which takes a quarter of a second. The entrants' files are never run. */
function optionsFor(game, id) {
  const runner = randomRunner();
  async function play(job) {
    const record = await runner.play(job);
    return { ...record, times: record.moves.map((_, i) => (i < record.openingLength ? 0 : 0.25)) };
  }
  const handIns = folderOf({ [`ann-${id}`]: "ann", [`bob-${id}`]: "bob" });
  return { game, handIns, out: scratchFolder(), runner: { play }, showNames: true };
}

async function cupOf(game, id, options = {}) {
  const { out, ...rest } = optionsFor(game, id);
  const { games } = await runTournament({ out, ...rest, ...options });
  const record = JSON.parse(storedGames(out)[`${games[0].id}.json`]);
  const replay = `#/tournament/game/${record.id}`;
  return { out, record, replay, posted: pathToFileURL(join(out, "results.html")).href };
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const verdict = (page) => page.getByRole("heading", { name: /wins|draw|Finished/ }).innerText();
const cellsOf = (page) => page.locator(".cell").allTextContents();

describe.skipIf(!hasChromium)("another game", () => {
  it("draws a grid, says whose piece is which and what changed, and counts the clocks down", async () => {
    const { out, record, replay, posted } = await cupOf("othello", "othello", { limits: { gameSeconds: 20 } });
    const page = await openPage(new URL(replay, await serveApp(out)).href);
    const { first, second, winner, board } = record;
    const squares = JSON.parse(board).flat();
    const discs = [0, 1].map((player) => squares.filter((square) => square === player).length);
    expect(await verdict(page)).toBe(`${winner} wins, ${Math.max(...discs)} to ${Math.min(...discs)}`);

    // Every first move of Othello places one disc and turns one over.
    await press(page, "Next move");
    await page.getByText(/^Move 1:/).waitFor();
    const taken = (await cellsOf(page)).filter((cell) => cell !== "empty");
    const dark = `${first}, dark`;
    expect(taken.sort()).toEqual(
      [dark, dark, `${dark}, just changed`, `${dark}, just placed`, `${second}, light`].sort(),
    );
    expect(await page.locator(".clocks").textContent()).toBe(`Time left: ${first} 19.75 s ${second} 20.00 s`);
    await expectPresentable(page, "othello");

    await page.goto(posted + replay);
    await verdict(page);
    await press(page, "End");
    await page.getByText(`Move ${record.moves.length}:`).waitFor();
    const owners = (await cellsOf(page)).map((cell) => [first, second].indexOf(cell.split(",")[0]));
    expect(owners).toEqual(squares);
    expect(await page.locator("main").innerText()).not.toMatch(/stone|bowl/i);
  });

  it("replays a game from its own layout", async () => {
    const start = "seededStart: true, start: (rules, seed) => ({ left: 9, player: 0, seed })";
    const draw = "draw: ({ seed }) => ({ kind: 'text', lines: [`layout ${seed}`] })";
    const { record, replay, posted } = await cupOf(nimWith(`${start}, ${draw}`), "nim");
    const page = await openPage(posted + replay);
    await verdict(page);
    expect(await page.locator("main").innerText()).toContain(`layout ${record.rules.startSeed}`);
  });

  it("draws a ring that is sown anticlockwise, in a league and on a posted page", async () => {
    const options = optionsFor("oware", "oware");
    await runLeague({ ...options, pairs: 1 });
    const page = await openPage(await serveApp(options.out));
    await page.getByText("Oware · 2 entrants").waitFor();
    await page.getByRole("link", { name: "Games" }).click();
    await page.locator(".game-number").first().click();
    expect(await verdict(page)).toMatch(/, \d+ to \d+$/);

    const { record, replay, posted } = await cupOf("oware", "oware");
    await page.goto(posted + replay);
    await verdict(page);
    await press(page, "Next move");
    await page.getByText(/^Move 1:/).waitFor();
    const countsOf = async (name) =>
      (await page.getByRole("group", { name }).locator(".bowls .count").allTextContents()).map((text) =>
        Number(text.slice(1)),
      );
    const ring = [...(await countsOf(record.first)), ...(await countsOf(record.second)).reverse()];
    const from = "abcdef".indexOf(record.moves[0]);
    expect(ring).toEqual(
      Array(12)
        .fill(4)
        .fill(5, from, from + 5)
        .with(from, 0),
    );
    await page.getByRole("img", { name: `Pit ${record.moves[0]}: 0, was 4` }).waitFor();
    await expectPresentable(page, "oware");
  });

  it("plays a module's rules, served and posted, and shows its text as text", async () => {
    const text = JSON.stringify(MARKUP);
    const game = nimWith(`
      title: ${text},
      legalMoves: () => ["<b>1</b>"],
      play: (rules, { left, player }) => ({ left: left - 1, player: 1 - player }),
      draw: ({ left }) => ({
        kind: "grid",
        cells: [[{ text: String(left) }, { text: /<!--<script>|[</script>]/.source }, { player: 1, text: ${text} }]],
        columnLabels: [${text}, "", "c"],
        rowLabels: [${text}],
      })`);
    const { out, record, replay, posted } = await cupOf(game, "nim");
    const url = await serveApp(out);
    const page = await openPage(new URL(replay, url).href);
    for (const address of [url, posted]) {
      await page.goto(new URL(replay, address).href);
      expect(await verdict(page)).toBe(`${record.first} wins`);
      await press(page, "Next move");
      await page.getByText(`Move 1: ${record.first} plays <b>1</b>`).waitFor();
      await page.getByText(`${MARKUP} · 2 entrants`).waitFor();
      const shown = await page.locator(".grid-board bdi").allTextContents();
      expect(shown).toEqual([MARKUP, "c", MARKUP, "6", "<!--<script>|[</script>]", MARKUP]);
      expect(await page.locator("main img, .moves b").count()).toBe(0);
    }
    expect(await page.title()).toBe(`${MARKUP} tournament`);
    await expectPresentable(page, "module");
    expect((await fetch(new URL(`game-modules/v1/nim@${"0".repeat(64)}.js`, url))).status).toBe(404);
  });

  it("follows a running game, and gives no score for a game that is only won or lost", async () => {
    const options = optionsFor("connect4", "connect4");
    let release;
    const seen = new Promise((resolve) => (release = resolve));
    onTestFinished(release);
    const { play } = randomRunner();
    let record;
    async function playAndWait(job, hooks) {
      const played = await play(job, hooks);
      record ??= played;
      await seen;
      return played;
    }
    const run = runTournament({ ...options, runner: { play: playAndWait }, jobs: 1 });
    const page = await openPage(await serveApp(options.out));
    await page.locator(".caption").waitFor();
    await page.getByText(`Move ${record.moves.length}:`).waitFor();
    expect((await cellsOf(page)).filter((cell) => cell !== "empty")).toHaveLength(record.moves.length);
    release();
    const [caption] = await Promise.all([page.locator(".caption.over").textContent(), run]);
    expect(caption).toBe(`${record.winner} wins`);
  });

  it("shows a message in place of the board where a module throws", async () => {
    const game = nimWith(`
      legalMoves: () => ["1"],
      play(rules, { left, player }) {
        if (left === 4) process.cwd();
        return { left: left - 1, player: 1 - player };
      },
      draw({ left }) {
        if (left === 6 && globalThis.document) throw new Error("no <i>ink</i>");
        return { kind: "text", lines: ["left: " + left] };
      }`);
    const { out, runner } = optionsFor(game, "nim");
    await runMatch({ game, players: ["random", "greedy"], games: 2, out, runner });
    const page = await openPage(await serveApp(out));
    await page.locator(".game-number").first().click();
    expect(await verdict(page)).toBe("Finished");
    await press(page, "Next move");
    expect(await page.getByRole("alert").textContent()).toContain("after 1: draw threw Error: no <i>ink</i>");
    await press(page, "Next move");
    await press(page, "Next move");
    await page.getByText("left: 4").waitFor();
    expect(await page.locator(".text-board mark").allTextContents()).toEqual(["4"]);
    await press(page, "End");
    expect(await page.getByRole("alert").textContent()).toContain("process is not defined");
  });

  it("says so when a module does not load in a browser", async () => {
    const { out, posted } = await cupOf(nimWith("title: process.platform"), "nim");
    const page = await openPage(await serveApp(out));
    expect(await page.getByRole("alert").textContent()).toContain("process is not defined");
    await page.goto(posted);
    expect(await page.getByRole("alert").textContent()).toContain("process is not defined");
  });
});

it("results.csv has no column for the engine in a game that has none", async () => {
  const { out } = await cupOf("connect4", "connect4");
  const [header] = readFileSync(join(out, "results.csv"), "utf8").split("\n");
  expect(header).toBe("rank,name,team,team rank,stage reached,wins,draws,losses,forfeits");
});
