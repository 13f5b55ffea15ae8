/** The script of a finished tournament's or league's HTML file, which src/arena/publish/results-page.ts puts together. */
import { type JSX, render } from "preact";
import type {
  Feedback,
  LeagueResults,
  PublicGame,
  PublicSettings,
  PublicState,
} from "../../src/arena/publish/internal.js";
import "../common/theme.css";
import "../common/controls.css";
import { FeedbackPage } from "./feedback.js";
import { describeFault, runEmbeddedModule } from "./load-game.js";
import { GameFailed, Pages } from "./pages.js";
import { ResultsPages } from "./results/view.js";
import { Tournament } from "./tournament.js";

const dataBlock = (id: string): unknown => JSON.parse(document.getElementById(id)?.textContent ?? "");

function page(): JSX.Element {
  const state = dataBlock("state") as Feedback | LeagueResults | (PublicState & { settings: PublicSettings });
  const { game } = "settings" in state ? state.settings : state;
  const loadGame = (id: string): Promise<PublicGame> => Promise.resolve(dataBlock(`game-${id}`) as PublicGame);
  try {
    if (document.getElementById("module")) runEmbeddedModule(game, dataBlock("module") as string);
    if ("student" in state) return <FeedbackPage feedback={state} loadGame={loadGame} />;
    if ("kind" in state) return <ResultsPages results={state} status="finished" loadGame={loadGame} />;
    const { settings, results, status, live, engineUsers } = state;
    return <Pages data={{ tournament: new Tournament(settings, results, engineUsers), status, live, loadGame }} />;
  } catch (error) {
    return <GameFailed fault={describeFault(error)} />;
  }
}

render(page(), document.querySelector("main") as HTMLElement);
