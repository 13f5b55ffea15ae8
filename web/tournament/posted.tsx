/** The script of a finished tournament's HTML file, which src/report/tournament-page.ts puts together. */
import { render } from "preact";
import type { PublicGame, PublicSettings, PublicState } from "../../src/arena/publish/public-types.js";
import "../common/theme.css";
import "../common/controls.css";
import { Pages } from "./pages.js";
import { type Coverage, Tournament } from "./tournament.js";

const dataBlock = (id: string): unknown => JSON.parse(document.getElementById(id)?.textContent ?? "");

const { settings, results, status, live, engineUsers } = dataBlock("state") as PublicState;
const coverage: Coverage = {
  tournament: new Tournament(settings as PublicSettings, results, engineUsers),
  status,
  live,
  loadGame: (id) => Promise.resolve(dataBlock(`game-${id}`) as PublicGame),
};
render(<Pages coverage={coverage} />, document.querySelector("main") as HTMLElement);
