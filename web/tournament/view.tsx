import type { JSX } from "preact";
import { RESULTS_GAMES_ROUTE } from "../../src/arena/publish/internal.js";
import { Heading, Problem } from "../common/components.js";
import { GameFailed, Pages, STATUS_PROBLEMS } from "./pages.js";
import { ResultsPages } from "./results/view.js";
import { type Feed, fetchGame, useFeed } from "./use-feed.js";

export function TournamentView(): JSX.Element {
  const { tournament, results, status, live, fault } = useFeed();
  if (fault) return <GameFailed fault={fault} />;
  if (tournament && status !== "loading" && status !== "none") {
    // Another tournament in the same folder has games with the same ids.
    return (
      <Pages
        key={JSON.stringify(tournament.settings)}
        data={{ tournament, status, live, loadGame: fetchGame }}
        followed
      />
    );
  }
  if (!results) return <NothingYet status={status} />;
  return (
    <ResultsPages
      key={results.game}
      results={results}
      status={status}
      loadGame={(id, signal) => fetchGame(id, signal, RESULTS_GAMES_ROUTE)}
    />
  );
}

function NothingYet({ status }: Pick<Feed, "status">): JSX.Element {
  return (
    <div class="tournament stack">
      <Heading title="Tournament" />
      <Problem message={STATUS_PROBLEMS[status]} />
      {status === "loading" && <p class="muted">Reading the records…</p>}
      {status === "waiting" && (
        <div class="card notice" role="status">
          <h2>Waiting for the tournament to begin</h2>
          <p class="muted">It will appear here by itself.</p>
        </div>
      )}
      {status === "none" && <HowToGetOne />}
    </div>
  );
}

function HowToGetOne(): JSX.Element {
  const steps = [
    [
      "Play",
      "Put the class's programs in one folder. They play groups, then a knockout.",
      "abax tournament run hand-ins --out cup",
    ],
    [
      "Watch",
      "Follow it move by move, with the crosstables and brackets, at the address that this prints.",
      "abax serve cup",
    ],
    [
      "Post",
      "At the end, one file holds the results and every game's replay. It opens in any browser.",
      "cup/results.html",
    ],
  ];
  return (
    <>
      <p class="muted">
        No tournament is being served here. To see a small one, run <code>abax demo</code> and open the results.html
        that it names.
      </p>
      <div class="columns steps">
        {steps.map(([title, text, command], i) => (
          <section class="card stack">
            <h2>
              {i + 1}. {title}
            </h2>
            <p>{text}</p>
            <pre>{command}</pre>
          </section>
        ))}
      </div>
    </>
  );
}
