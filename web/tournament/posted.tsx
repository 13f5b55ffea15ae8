/** The script of a finished tournament's HTML file, which src/arena/publish/results-page.ts puts together. */
import { render } from "preact";
import type { PublicGame, PublicSettings, PublicState } from "../../src/arena/publish/internal.js";
import "../common/theme.css";
import "../common/controls.css";
import { Pages } from "./pages.js";
import { Tournament, type TournamentData } from "./tournament.js";

const dataBlock = (id: string): unknown => JSON.parse(document.getElementById(id)?.textContent ?? "");

const { settings, results, status, live, engineUsers } = dataBlock("state") as PublicState;
const data: TournamentData = {
  tournament: new Tournament(settings as PublicSettings, results, engineUsers),
  status,
  live,
  loadGame: (id) => Promise.resolve(dataBlock(`game-${id}`) as PublicGame),
};
render(<Pages data={data} />, document.querySelector("main") as HTMLElement);
