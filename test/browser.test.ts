/** The portable libraries, loaded from dist/ as they are, with no bundler. */
import { join } from "node:path";
import { expect, test } from "vitest";
import { hasChromium, launchChromium } from "./support/chromium.js";
import { root } from "./support/cli.js";

const PROGRAM = `(async () => {
  const [{ Manager }, { Board }, { Engine, startPosition }, { maxSubSum4 }] = await Promise.all(
    ["bdd/bundle", "board/index", "mancala/index", "maxsum/index"].map((path) => import("/" + path + ".js")),
  );
  const manager = new Manager({ variables: 6 });
  const f = manager.parse("x0 & x3 | x1 & x4 | x2 & x5");
  manager.sift();
  const deep = new Manager({ variables: 100000 });
  const any = deep.or(deep.order.map((variable) => deep.variable(variable)));
  const engine = new Engine({ rules: { preset: "kalah", bowls: 4, stones: 2 } });
  return {
    bdd: [String(f.count()), f.nodeCount(), String(any.not().count())],
    board: new Board(8).insert(7, 2, 3).player.y,
    mancala: engine.search(startPosition(engine.rules), { depth: 100 }).score,
    maxsum: maxSubSum4([5, 2, 1, -4, 5, 3, -2, -3]),
  };
})()`;

test.runIf(hasChromium)("the four libraries run in a browser", async () => {
  const browser = await launchChromium();
  const page = await browser.newPage();
  // Every request is answered here, so nothing listens and nothing leaves the browser.
  await page.route("**/*", (route) => {
    const { pathname } = new URL(route.request().url());
    return route.fulfill(
      pathname.endsWith(".js") ? { path: join(root, "dist", pathname) } : { contentType: "text/html", body: "" },
    );
  });
  await page.goto("http://localhost/");
  expect(await page.evaluate(PROGRAM)).toEqual({ bdd: ["37", 6, "1"], board: 3, mancala: 6, maxsum: 12 });
});
