/** Follows the server's league or match by polling. */
import { useEffect, useState } from "preact/hooks";
import { type PublicResults, RESULTS_ROUTE, RESULTS_VERSION } from "../../../src/arena/publish/internal.js";
import { describeFault, fetchModule } from "../load-game.js";
import { fetchState } from "../use-feed.js";

const MILLISECONDS_BETWEEN_READS = 3000;

export interface ResultsFeed {
  results?: PublicResults;
  /** `none` is a host that has no league or match to give. */
  status: "loading" | "none" | "away" | "read";
  /** Why the game's module did not load. */
  fault?: string;
}

export function useResults(): ResultsFeed {
  const [feed, setFeed] = useState<ResultsFeed>({ status: "loading" });
  useEffect(() => {
    const unmounted = new AbortController();
    follow(unmounted.signal, setFeed).catch((error: unknown) =>
      setFeed({ status: "read", fault: describeFault(error) }),
    );
    return () => unmounted.abort();
  }, []);
  return feed;
}

async function follow(signal: AbortSignal, show: (feed: ResultsFeed) => void): Promise<void> {
  let results: PublicResults | undefined;
  for (;;) {
    let state = await fetchState<PublicResults>(RESULTS_ROUTE, RESULTS_VERSION);
    if (typeof state !== "string" && !(await fetchModule(state.game))) state = "away";
    if (signal.aborted) return;
    if (state === "none" && !results) return show({ status: "none" });
    // Keeping the same object keeps an open game from loading again.
    if (typeof state !== "string" && JSON.stringify(state) !== JSON.stringify(results)) results = state;
    show({ results, status: typeof state === "string" ? "away" : "read" });
    await new Promise((resolve) => setTimeout(resolve, MILLISECONDS_BETWEEN_READS));
  }
}
