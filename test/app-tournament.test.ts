import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { runTournament } from "../src/arena/index.js";
import { expectPresentable, hasChromium, openPage, serveApp, SIZES } from "./support/app.js";
import { abaxJson, root, scratchFolder } from "./support/cli.js";
import { hasShell } from "./support/programs.js";
import { folderOf, randomRunner, shellEntrant, SMALL_GAME, startAbax } from "./support/tournament.js";

const command = (handIns, out) => [
  "tournament",
  "run",
  handIns,
  "--out",
  out,
  ...SMALL_GAME,
  "--sandbox",
  "off",
  "--show-names",
  "--json",
];
const link = (page, name) => page.getByRole("link", { name, exact: true });
const stores = async (page) => (await page.locator(".store .count").allTextContents()).map(Number);

async function startServer(folder, port) {
  const server = startAbax(["serve", folder, "--port", port, "--json"]);
  const url = await new Promise((resolve) => server.child.stdout.once("data", (text) => resolve(JSON.parse(text).url)));
  return { ...server, url };
}

describe.skipIf(!hasShell() || !hasChromium)("the tournament view", () => {
  it("waits for a tournament, follows its final through a killed run and a lost server, and names the champion", async () => {
    const [out, gate] = [scratchFolder(), join(scratchFolder(), "gate")];
    const wait = `while [ $id -gt 1 -a ! -e ${gate} ]; do sleep 0.05; done`;
    const handIns = folderOf({
      "ann-mancala": shellEntrant("al bl cl", wait),
      "bob-mancala": shellEntrant("cl bl al", `${wait}; [ $id = 3 ] && exit`),
    });
    const run = [...command(handIns, out), "--jobs", "2"];
    const server = await startServer(out, "0");
    const page = await openPage(server.url);
    await page.getByText("Waiting for the tournament to begin").waitFor();
    writeFileSync(gate, "");
    abaxJson([...run, "--stop-before", "final"]);
    await page.getByRole("heading", { name: "The final" }).waitFor();
    await page.getByText("paused").waitFor();

    rmSync(gate);
    const killed = startAbax(run);
    await page.getByText(/^Move 2:/).waitFor();
    const [{ first, second }, , move] = readFileSync(join(out, "live/main-r1-p1-g1.jsonl"), "utf8")
      .split("\n", 3)
      .map((line) => JSON.parse(line));
    expect(await page.locator(".scoreboard h2").allTextContents()).toEqual([first, second]);
    expect(await page.locator(".caption").textContent()).toContain(`plays bowl ${move.move[0]}`);
    await expectPresentable(page, "tournament-live");
    await page.getByRole("button", { name: "Full screen" }).press("Enter");
    await page.locator(".screen:fullscreen").waitFor();

    killed.child.kill("SIGKILL");
    server.child.kill();
    await Promise.all([killed.ended, server.ended, page.getByText("no connection").waitFor()]);
    writeFileSync(gate, "");
    const { games, ranking } = abaxJson(run);
    await startServer(out, new URL(server.url).port);

    // The final is over by now, but the class still sees each game, and the score gives nothing away.
    let points = [0, 0];
    for (const [i, { winner }] of games.filter(({ stage }) => stage === "final").entries()) {
      await page.getByText(`Final, game ${i + 1}`).waitFor();
      const score = () => points.join(" – ");
      expect(await page.locator(".score b").textContent()).toBe(score());
      await page.getByText("no connection").waitFor({ state: "detached" });
      expect(await page.locator(".caption.over").textContent()).toContain(`${winner} wins`);
      points = [first, second].map((name, side) => points[side] + Number(winner === name));
      expect(await page.locator(".score b").textContent()).toBe(score());
    }
    expect(points[0] + points[1]).toBeGreaterThanOrEqual(2);
    expect(await page.locator(".screen:fullscreen .champion h2").textContent()).toBe(ranking[0]);
  });

  it("shows the tables and replays a forfeit, served and from the one file, with every name as text", async () => {
    const out = scratchFolder();
    const [markup, output] = ["<img src=x onerror=alert(1)>", "</script><h1>boo</h1>"];
    const handIns = folderOf({
      [`${markup}-mancala`]: shellEntrant("al bl cl", `echo '${output}'; [ $id = 2 ] && echo "@abax move $id zz"`),
      "__proto__-mancala": shellEntrant("cl bl al"),
      [`<!--<script>${"long".repeat(40)}-mancala`]: shellEntrant("br ar cr"),
      "\u202eשלום עולם-mancala": shellEntrant("br ar cr"),
    });
    const { games, groups, ranking, files } = abaxJson([...command(handIns, out), "--losers", "double"]);
    const game = games.find(({ first, end }) => first === markup && end === "illegal-move");
    const { board } = JSON.parse(readFileSync(join(out, "games", `${game.id}.json`), "utf8"));

    const page = await openPage(await serveApp(out, "--show-output"));
    await link(page, "Groups").press("Enter");
    await page.locator(`.chip.forfeit[href$="${game.id}"]`).press("Enter");
    await page.getByText(/Forfeit after move \d+: <img.* made an illegal move/).waitFor();
    await page.getByText('it answered "zz"').waitFor();
    await page.getByText(`What ${markup} printed`).press("Enter");
    expect(await page.locator("details pre").textContent()).toContain(output);
    await page.getByRole("button", { name: "Play" }).press("Enter");
    await page.getByText(`Move ${game.moves.length}:`).first().waitFor();
    await expectPresentable(page, "tournament-replay");
    await page.goBack();
    await page.locator(".crosstable").waitFor();
    expect(await page.locator("tbody th").allTextContents()).toEqual(groups[0].standings.map(({ name }) => name));

    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.goto("about:blank");
    requests.length = 0;
    const file = pathToFileURL(files[1]).href;
    await page.goto(file);
    await page.locator(".champion").waitFor();
    expect(await page.locator("tbody th").allTextContents()).toEqual(ranking);
    await link(page, "Brackets").click();
    await link(page, "Losers' bracket").click();
    await page.locator('[aria-current="page"]', { hasText: "Losers' bracket" }).waitFor();
    await page.getByRole("heading", { name: "Final" }).waitFor();
    await link(page, markup).first().click();
    await page.getByText("rank 4").waitFor();
    await expectPresentable(page, "tournament-entrant");
    await page.locator(`.chip.forfeit[href$="${game.id}"]`).click();
    await page.getByText(/Forfeit after move \d+: <img.* made an illegal move/).waitFor();
    await page.getByText(/are withheld.*--show-output/).waitFor();
    expect(await page.getByText("zz").count()).toBe(0);
    await expectPresentable(page, "tournament-withheld");
    await page.getByRole("slider").press("End");
    await page.getByText(`Move ${game.moves.length}:`).first().waitFor();
    expect(await stores(page)).toEqual(board.match(/\d+/g).slice(0, 2).map(Number));
    expect(await page.locator("img, details").count()).toBe(0);
    expect(requests).toEqual([file]);
  });

  it("explains how to get a tournament where none is served, and on a static host under a subpath", async () => {
    const page = await openPage(`${await serveApp()}#/tournament/groups`);
    await page.getByText("abax serve cup").waitFor();

    const missed = [];
    await page.route("**", (route) => {
      const { pathname } = new URL(route.request().url());
      const path = join(root, "dist/web", pathname.replace(/^\/course\//, ""));
      if (pathname.startsWith("/course/") && existsSync(path)) return route.fulfill({ path });
      missed.push(pathname);
      return route.fulfill({ contentType: "text/html", body: "<p>The host's own page</p>" });
    });
    await page.goto(new URL("/course/index.html#/tournament", page.url()).href);
    await page.getByText("abax serve cup").waitFor();
    expect(missed).toEqual(["/course/tournament/v1/state.json", "/course/results/v1/state.json"]);
    expect(await page.getByRole("alert").count()).toBe(0);
  });
});

describe.skipIf(!hasChromium)("a finished final", () => {
  /** The first two games of the final are the same game, so they are level. Ann wins both extra games. */
  async function cupWithExtraGames() {
    const runner = randomRunner();
    async function play(job) {
      for (let seed = 1; ; seed++) {
        const record = await runner.play({ ...job, seed });
        if (job.opening.length === 0 || record.winner === "ann") return { ...record, seed: job.seed };
      }
    }
    const out = scratchFolder();
    const handIns = folderOf({ "ann-mancala": "ann", "bob-mancala": "bob" });
    const { files } = await runTournament({ handIns, out, runner: { play }, showNames: true });
    return { out, posted: pathToFileURL(files[1]).href };
  }
  const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
  /** The number of the next move that appears. The page watches for it, because a move is up for only half a second. */
  const nextMove = (page) =>
    page.locator("main").evaluate((main) => {
      const shown = () => /^Move (\d+)/.exec(main.querySelector(".caption")?.textContent)?.[1];
      const before = shown();
      return new Promise((resolve) => {
        const observer = new main.ownerDocument.defaultView.MutationObserver(() => {
          if (shown() && shown() !== before) resolve(Number(shown()));
        });
        observer.observe(main, { subtree: true, childList: true, characterData: true });
      });
    });

  it("is shown from its first move, and neither a reload nor another tab gives the result away", async () => {
    const page = await openPage(await serveApp((await cupWithExtraGames()).out));
    await page.clock.install();
    const finishGame = async (number) => {
      await page.getByText(`Final, game ${number}`).waitFor();
      await page.locator(".caption", { hasText: /Move|wins/ }).waitFor();
      await press(page, "Catch up");
      await page.locator(".caption.over").waitFor();
      await page.clock.fastForward(4000);
    };
    await page.getByRole("button", { name: "Show the final" }).waitFor();
    await expectPresentable(page, "final-waiting");
    await press(page, "Full screen");
    const [firstMove] = await Promise.all([nextMove(page), press(page, "Show the final")]);
    expect(firstMove).toBe(1);
    await page.locator(".screen:fullscreen .caption").waitFor();
    await finishGame(1);
    await page.getByText("Final, game 2").waitFor();
    await page.getByText(/^Move (?![12]:)/).waitFor();
    const score = await page.locator(".score b").textContent();

    await page.reload();
    await page.getByText("Final, game 2").waitFor();
    expect(await page.getByText(/^Move \d+:/).textContent()).not.toMatch(/^Move 1:/);
    expect(await page.locator(".score b").textContent()).toBe(score);
    await link(page, "Ranking").click();
    await page.getByText("The ranking comes once").waitFor();
    await link(page, "Brackets").click();
    await page.locator(".pairing").waitFor();
    expect(await page.locator(".winner, .extra-games").count()).toBe(0);
    expect(await page.locator(".chip.unplayed").count()).toBe(2);
    await expectPresentable(page, "final-hidden");
    await link(page, "Queens").click();
    await link(page, "Tournament").click();
    await link(page, "Live").click();
    for (const number of [2, 3, 4]) await finishGame(number);
    expect(await page.locator(".champion h2").textContent()).toBe("ann");

    await link(page, "Ranking").click();
    await page.getByRole("group", { name: "Ranking" }).waitFor();
    await link(page, "Live").click();
    await page.getByRole("button", { name: "Show the final" }).waitFor();
  });

  it("is on the posted page too, which says whose the extra games are and that a table goes on", async () => {
    const page = await openPage(`${(await cupWithExtraGames()).posted}#/tournament/final`);
    await press(page, "Show the final");
    await page.getByText(/^Move \d+:/).waitFor();
    await press(page, "Catch up");
    await page.locator(".caption.over").waitFor();
    const [firstMove] = await Promise.all([nextMove(page), press(page, "Start again")]);
    expect([firstMove, await page.locator(".billing").innerText()]).toEqual([1, "Final, game 1"]);
    await link(page, "Ranking").click();
    await press(page, "Reveal the results");
    await page.locator(".champion").waitFor();

    const sign = page.getByText("More to the right");
    expect(await sign.isVisible()).toBe(false);
    await page.setViewportSize(SIZES.phone);
    await sign.waitFor();
    await page.getByRole("group", { name: "Ranking" }).evaluate((table) => table.scrollTo(table.scrollWidth, 0));
    await sign.waitFor({ state: "hidden" });

    await link(page, "bob").click();
    expect(await page.locator(".extra-games").textContent()).toBe("Extra games of bob: 00");
    await expectPresentable(page, "extra-games");
    await link(page, "Brackets").click();
    await page.getByText("Extra games of ann: 11").waitFor();
  });
});
