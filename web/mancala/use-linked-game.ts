import { useLayoutEffect, useState } from "preact/hooks";
import { messageOf } from "../common/hooks.js";
import { formatLink, type Game, newGame, parseLink } from "./game.js";

/** The game to restore when the user returns from another view. */
let lastGame: Game | undefined;

/** The game, kept in step with the page's address. `problem` says why a link could not be opened. */
export function useLinkedGame(): { game: Game; setGame: (game: Game) => void; problem: string | undefined } {
  const [opened] = useState(readAddress);
  const [game, setGame] = useState(() => opened.game ?? lastGame ?? newGame());
  const [problem, setProblem] = useState(opened.problem);

  // A plain effect runs after the page is painted, and would miss a change of address before then.
  useLayoutEffect(() => {
    const follow = (): void => {
      if (!isOurs()) return;
      const link = readAddress();
      setProblem(link.problem);
      if (link.game) setGame(link.game);
      // The masthead's own link names no game.
      else if (!link.problem) history.replaceState(null, "", addressOf(lastGame as Game));
    };
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  // The address changes with the board, so that a reload or a copied link is never a move behind.
  useLayoutEffect(() => {
    lastGame = game;
    // A damaged link stays in the address bar, where it can be mended.
    if (!problem && isOurs()) history.replaceState(null, "", addressOf(game));
  }, [game]);

  const change = (changed: Game): void => {
    // The browser's Back then returns to moves or a board that were dropped by mistake.
    const dropsMoves = game.moves.some((move, i) => move !== changed.moves[i]);
    if (dropsMoves || String(game.start.board) !== String(changed.start.board))
      history.pushState(null, "", addressOf(changed));
    setProblem(undefined);
    setGame(changed);
  };
  return { game, setGame: change, problem };
}

/** The page that sets up a board also has the game in its address, so that Cancel can return to it. */
export function addressOf(game: Game, page: "" | "/setup" = ""): string {
  return new URL(`#/mancala${page}?${formatLink(game)}`, location.href).href;
}

export function isSettingUp(): boolean {
  return /^#\/mancala\/setup\b/i.test(location.hash);
}

function isOurs(): boolean {
  return location.hash.startsWith("#/mancala") && !isSettingUp();
}

export function readAddress(): { game?: Game; problem?: string } {
  const query = /^#\/mancala[^?]*\?(.+)/.exec(location.hash)?.[1];
  try {
    return query ? { game: parseLink(query) } : {};
  } catch (error) {
    return { problem: `this link cannot be opened: ${messageOf(error)}` };
  }
}
