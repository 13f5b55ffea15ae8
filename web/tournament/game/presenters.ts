import { isDefinedGame } from "../../../src/games/internal.js";
import { drawingPresenter } from "./drawing-presenter.js";
import { mancalaPresenter } from "./mancala-presenter.js";
import type { Presenter } from "./presenter.js";
import type { WatchedGame } from "./use-game.js";

export function presenterOf({ kind }: WatchedGame): Presenter {
  return isDefinedGame(kind) ? drawingPresenter : mancalaPresenter;
}
