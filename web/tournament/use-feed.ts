/** Follows the server's cup, league or match by polling, and goes on trying while the server is away. */
import { useEffect, useState } from "preact/hooks";
import {
  GAMES_ROUTE,
  PUBLIC_VERSION,
  type PublicGame,
  type PublicResults,
  type PublicState,
  RESULTS_ROUTE,
  STATE_ROUTE,
} from "../../src/arena/publish/internal.js";
import { DEFAULT_GAME } from "../../src/games/internal.js";
import { describeFault, fetchModule } from "./load-game.js";
import { Tournament, type TournamentData } from "./tournament.js";

const MILLISECONDS_BETWEEN_READS = { runningCup: 300, results: 3000, otherwise: 1000 };
/** The first answer waits until every record has been checked. */
const REQUEST_TIMEOUT_MILLISECONDS = 60_000;

/** It has at most one of `tournament` and `results`, since a folder holds one thing at a time. */
export interface Feed extends Pick<TournamentData, "live"> {
  tournament?: Tournament;
  /** Of a league or a match. */
  results?: PublicResults;
  /** `none` is a host that has nothing to give. */
  status: TournamentData["status"] | "loading" | "none";
  epoch?: string;
  /** Why the game's module gives no tables. */
  fault?: string;
}

/** Why a request gave no state. */
type Failure = "away" | "unreadable";

export function useFeed(): Feed {
  const [feed, setFeed] = useState<Feed>({ status: "loading", live: [] });
  useEffect(() => {
    const unmounted = new AbortController();
    follow(feed, unmounted.signal, setFeed).catch((error: unknown) =>
      setFeed({ status: "stopped", live: [], fault: describeFault(error) }),
    );
    return () => unmounted.abort();
  }, []);
  return feed;
}

async function follow(first: Feed, signal: AbortSignal, show: (feed: Feed) => void): Promise<void> {
  for (let last = first; ;) {
    // The route that answered last is asked first, and the other only if the folder has come to hold something else.
    const [ask, askOther] = last.results ? [readResults, readCup] : [readCup, readResults];
    const read = (await ask(last)) ?? (await askOther(last));
    if (signal.aborted) return;
    if (!read && last === first) return show({ status: "none", live: [] });
    const feed: Feed = typeof read === "object" ? read : { ...last, status: read ?? "away", live: [] };
    const isSame = feed.tournament === last.tournament && feed.results === last.results;
    if (!isSame || JSON.stringify([feed.status, feed.live]) !== JSON.stringify([last.status, last.live])) show(feed);
    last = feed;
    const pace = feed.results ? "results" : feed.status === "running" ? "runningCup" : "otherwise";
    await new Promise((resolve) => setTimeout(resolve, MILLISECONDS_BETWEEN_READS[pace]));
  }
}

async function readCup({ epoch = "", tournament: known }: Feed): Promise<Feed | Failure | undefined> {
  const query = new URLSearchParams({ epoch, known: String(known?.results.size ?? 0) });
  const state = await fetchState<PublicState>(`${STATE_ROUTE}?${query}`);
  if (typeof state !== "object") return state;
  const { settings, results, engineUsers, status, live } = state;
  if (settings && !(await loadGameOf(settings))) return "away";
  let tournament = known;
  if (state.epoch !== epoch) tournament = settings && new Tournament(settings, results, engineUsers);
  else if (known && results.length > 0) {
    tournament = new Tournament(known.settings, [...known.results.values(), ...results], engineUsers);
  }
  return { tournament, status, live, epoch: state.epoch };
}

async function readResults({ results: known }: Feed): Promise<Feed | Failure | undefined> {
  const state = await fetchState<PublicResults>(RESULTS_ROUTE);
  if (typeof state !== "object") return state;
  if (!(await loadGameOf(state))) return "away";
  // Keeping the same object keeps an open game from loading again.
  const results = JSON.stringify(state) === JSON.stringify(known) ? known : state;
  return { results, status: state.kind === "league" ? state.status : "finished", live: [] };
}

/** The routes leave the default game unnamed, so this names it. False if the server did not give the game's module. */
function loadGameOf(conditions: { game?: string }): Promise<boolean> {
  conditions.game ??= DEFAULT_GAME.id;
  return fetchModule(conditions.game);
}

/** Undefined if the host has no such route. */
async function fetchState<State extends { version: number }>(url: string): Promise<State | Failure | undefined> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(REQUEST_TIMEOUT_MILLISECONDS) });
    // The server itself answers 500 when it cannot read its folder. Higher codes come from a proxy in front of it.
    if (response.status >= 500) return response.status === 500 ? "unreadable" : "away";
    // Some static hosts answer every path with a page.
    if (!response.ok || !response.headers.get("Content-Type")?.includes("json")) return undefined;
    const state = (await response.json()) as State;
    return state.version === PUBLIC_VERSION ? state : undefined;
  } catch {
    return "away";
  }
}

export async function fetchGame(id: string, signal: AbortSignal, route = GAMES_ROUTE): Promise<PublicGame> {
  const response = await fetch(`${route}${id}.json`, { signal });
  if (!response.ok) throw new Error("the server has no record of it");
  return (await response.json()) as PublicGame;
}
