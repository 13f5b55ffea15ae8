/** A league's or a match's folder. */
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { PublicResults } from "../../../src/arena/publish/internal.js";
import { formatCount, plural } from "../../../src/common/format.js";
import { Heading, Problem } from "../../common/components.js";
import { useHash } from "../../common/hooks.js";
import { ReplayViewer } from "../game/replay.js";
import type { GameSource } from "../game/use-game.js";
import { STATUS_PROBLEMS, useFocusOnNewPage } from "../pages.js";
import { addressOf, GameTitle, Name, Notice } from "../parts.js";
import { capitalised } from "../tournament.js";
import { LeagueCrosstable } from "./crosstable.js";
import "./results.css";
import { Games, haveSamePlayers, Score, Standings } from "./tables.js";

interface ResultsProps {
  results: PublicResults;
  /** The server has stopped answering. */
  away: boolean;
  loadGame: GameSource["loadGame"];
}

export function ResultsPages({ results, away, loadGame }: ResultsProps): JSX.Element {
  const tabs = results.kind === "league" ? ["standings", "crosstable", "games"] : ["score"];
  const [asked, id] = useHash().split("/").slice(2);
  const page = [...tabs, "game"].includes(asked) ? asked : tabs[0];
  const content = useFocusOnNewPage(page === "game");
  const title = capitalised(results.kind);
  return (
    <div class="tournament stack">
      <div class="row spread">
        <Heading title={title}>
          <GameTitle game={results.game} />
          <Summary results={results} />
        </Heading>
        <nav class="tabs" aria-label={title}>
          {tabs.map((tab) => (
            <a href={addressOf(tab)} aria-current={tab === page ? "page" : undefined}>
              {capitalised(tab)}
            </a>
          ))}
        </nav>
      </div>
      <Problem message={away ? STATUS_PROBLEMS.away : undefined} />
      <div class="stack" ref={content} tabIndex={-1}>
        {page === "standings" && results.kind === "league" && <Standings league={results} />}
        {page === "crosstable" && results.kind === "league" && <LeagueCrosstable league={results} />}
        {page === "score" && results.kind === "match" && <Score match={results} />}
        {(page === "games" || page === "score") && <Games results={results} pairingOf={id} />}
        {page === "game" && <GamePage key={id} results={results} away={away} loadGame={loadGame} id={id} />}
      </div>
    </div>
  );
}

function Summary({ results }: { results: PublicResults }): JSX.Element {
  const { games } = results;
  if (results.kind === "match") return <>{plural(games.length, "game")}</>;
  const { status, standings, expectedGames } = results;
  const progress = `${formatCount(games.length)} of about ${plural(expectedGames, "game")}`;
  return (
    <>
      {plural(standings.length, "entrant")} · {status === "finished" ? plural(games.length, "game") : progress}{" "}
      {status === "running" && <span class="badge good">running</span>}
      {status === "stopped" && <span class="badge marked">paused</span>}
    </>
  );
}

function GamePage({ results, away, loadGame, id }: ResultsProps & { id: string }): JSX.Element {
  const { games } = results;
  const index = games.findIndex((game) => game.id === id);
  const finished = useMemo(() => new Map([[id, games[index]]]), [id, index < 0]);
  if (index < 0) return <Notice>This {results.kind} has no such game.</Notice>;
  const game = games[index];
  const data: GameSource = {
    tournament: { settings: results, results: finished },
    status: away ? "away" : "finished",
    live: [],
    loadGame,
  };
  const pair = games.filter((other) => haveSamePlayers(other, game) && other.opening.join() === game.opening.join());
  return (
    <ReplayViewer
      data={data}
      scheduled={game}
      title={`Game ${index + 1}`}
      related={pair.length > 2 ? [] : pair.map((each) => ({ id: each.id, number: games.indexOf(each) + 1 }))}
      showName={(name) => <Name name={name} />}
    />
  );
}
