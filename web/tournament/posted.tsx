/** The script of a finished tournament's HTML file, which src/arena/publish/results-page.ts puts together. */
import { type JSX, render } from "preact";
import type { PublicGame, PublicSettings, PublicState } from "../../src/arena/publish/internal.js";
import "../common/theme.css";
import "../common/controls.css";
import { describeFault, runEmbeddedModule } from "./load-game.js";
import { GameFailed, Pages } from "./pages.js";
import { Tournament } from "./tournament.js";

const dataBlock = (id: string): unknown => JSON.parse(document.getElementById(id)?.textContent ?? "");

function page(): JSX.Element {
  const { settings, results, status, live, engineUsers } = dataBlock("state") as PublicState & {
    settings: PublicSettings;
  };
  const loadGame = (id: string): Promise<PublicGame> => Promise.resolve(dataBlock(`game-${id}`) as PublicGame);
  try {
    if (document.getElementById("module")) runEmbeddedModule(settings.game as string, dataBlock("module") as string);
    return <Pages data={{ tournament: new Tournament(settings, results, engineUsers), status, live, loadGame }} />;
  } catch (error) {
    return <GameFailed fault={describeFault(error)} />;
  }
}

render(page(), document.querySelector("main") as HTMLElement);
