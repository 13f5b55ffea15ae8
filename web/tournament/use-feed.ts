/** Follows the server's tournament by polling, and goes on trying while the server is away. */
import { useEffect, useState } from "preact/hooks";
import {
  GAMES_ROUTE,
  PUBLIC_VERSION,
  type PublicGame,
  type PublicState,
  STATE_ROUTE,
} from "../../src/arena/publish/internal.js";
import { describeFault, fetchModule } from "./load-game.js";
import { Tournament, type TournamentData } from "./tournament.js";

const MILLISECONDS_WHILE_RUNNING = 300;
const MILLISECONDS_AT_REST = 1000;
/** The first answer waits until every record has been checked. */
const REQUEST_TIMEOUT_MILLISECONDS = 60_000;

export interface Feed extends Pick<TournamentData, "live"> {
  tournament?: Tournament;
  /** `none` is a host that has no tournament to give. */
  status: TournamentData["status"] | "loading" | "none";
  /** Why the game's module gives no tables. */
  fault?: string;
}

export function useFeed(): Feed {
  const [feed, setFeed] = useState<Feed>({ status: "loading", live: [] });
  useEffect(() => {
    const unmounted = new AbortController();
    follow(unmounted.signal, setFeed).catch((error: unknown) =>
      setFeed({ status: "stopped", live: [], fault: describeFault(error) }),
    );
    return () => unmounted.abort();
  }, []);
  return feed;
}

async function follow(signal: AbortSignal, show: (feed: Feed) => void): Promise<void> {
  let epoch: string | undefined;
  let tournament: Tournament | undefined;
  let shown = "";
  while (!signal.aborted) {
    const query = new URLSearchParams({ epoch: epoch ?? "", known: String(tournament?.results.size ?? 0) });
    let state = await fetchState<PublicState>(`${STATE_ROUTE}?${query}`, PUBLIC_VERSION);
    if (typeof state !== "string" && !(await fetchModule(state.settings?.game))) state = "away";
    if (signal.aborted) return;
    if (state === "none" && !epoch) return show({ status: "none", live: [] });
    const before = tournament;
    if (typeof state !== "string") {
      if (state.epoch !== epoch)
        tournament = state.settings && new Tournament(state.settings, state.results, state.engineUsers);
      else if (tournament && state.results.length > 0) {
        tournament = new Tournament(
          tournament.settings,
          [...tournament.results.values(), ...state.results],
          state.engineUsers,
        );
      }
      epoch = state.epoch;
    }
    const { status, live }: Feed = typeof state === "string" ? { status: "away", live: [] } : state;
    const showing = JSON.stringify([status, live]);
    if (tournament !== before || showing !== shown) show({ tournament, status, live });
    shown = showing;
    await new Promise((resolve) =>
      setTimeout(resolve, status === "running" ? MILLISECONDS_WHILE_RUNNING : MILLISECONDS_AT_REST),
    );
  }
}

export async function fetchState<State extends { version: number }>(
  url: string,
  version: number,
): Promise<State | "none" | "away"> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(REQUEST_TIMEOUT_MILLISECONDS) });
    if (response.status >= 500) return "away";
    // Some static hosts answer every path with a page.
    if (!response.ok || !response.headers.get("Content-Type")?.includes("json")) return "none";
    const state = (await response.json()) as State;
    return state.version === version ? state : "none";
  } catch {
    return "away";
  }
}

export async function fetchGame(id: string, signal: AbortSignal, route = GAMES_ROUTE): Promise<PublicGame> {
  const response = await fetch(`${route}${id}.json`, { signal });
  if (!response.ok) throw new Error("the server has no record of it");
  return (await response.json()) as PublicGame;
}
