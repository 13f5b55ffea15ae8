/** A league's or a match's folder. */
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { engineUsersNote, gameNumber, type PublicResults } from "../../../src/arena/publish/internal.js";
import { formatCount, plural } from "../../../src/common/format.js";
import { Heading, Problem } from "../../common/components.js";
import { useHash } from "../../common/hooks.js";
import { ReplayViewer } from "../game/replay.js";
import type { GameSource } from "../game/use-game.js";
import { STATUS_PROBLEMS, useFocusOnNewPage } from "../pages.js";
import { addressOf, GameTitle, Notice, PlayerLink } from "../parts.js";
import { capitalised } from "../tournament.js";
import type { Feed } from "../use-feed.js";
import { LeagueCrosstable } from "./crosstable.js";
import { EntrantHistory, History } from "./history.js";
import "./results.css";
import { Games, gamesOf, Score, Standings } from "./tables.js";

interface ResultsProps {
  results: PublicResults;
  /** The feed's, which says when `results` are only the last that the server gave. */
  status: Feed["status"];
  loadGame: GameSource["loadGame"];
}

export function ResultsPages({ results, status, loadGame }: ResultsProps): JSX.Element {
  const league = results.kind === "league" ? results : undefined;
  const tabs = league ? ["standings", "crosstable", "games", ...(league.history ? ["history"] : [])] : ["score"];
  const [path, query] = useHash().split("?");
  const [asked, id] = path.split("/").slice(2);
  const page = [...tabs, "game", "entrant"].includes(asked) ? asked : tabs[0];
  const content = useFocusOnNewPage(page === "game" || page === "entrant");
  // A pairing's address has the id of one of its games.
  const pairing = results.games.find((game) => game.id === id);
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
      <Problem message={STATUS_PROBLEMS[status]} />
      <Problem message={describeTornRecords(league?.tornRecords)} />
      <div class="stack" ref={content} tabIndex={-1}>
        {page === "standings" && league && <Standings league={league} />}
        {page === "crosstable" && league && <LeagueCrosstable league={league} />}
        {page === "history" && league?.history && <History league={league} history={league.history} />}
        {page === "score" && results.kind === "match" && <Score match={results} />}
        {(page === "games" || page === "score") && (
          <Games results={results} players={pairing ? [pairing.first, pairing.second] : []} />
        )}
        {page === "entrant" && <EntrantPage results={results} name={new URLSearchParams(query).get("name") ?? ""} />}
        {page === "game" && <GamePage key={id} results={results} status={status} loadGame={loadGame} id={id} />}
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

function describeTornRecords(count: number | undefined): string | undefined {
  if (!count) return undefined;
  return `these standings leave out ${plural(count, "game")} with a damaged record. The server's terminal says what to do`;
}

function EntrantPage({ results, name }: { results: PublicResults; name: string }): JSX.Element {
  const league = results.kind === "league" ? results : undefined;
  const index = league?.standings.findIndex((standing) => standing.name === name) ?? -1;
  // The players of a match, and those of --against, have games but no standing.
  const standing = league?.standings[index];
  if (!standing && gamesOf(results, [name]).length === 0)
    return <Notice>This {results.kind} has no such entrant.</Notice>;
  return (
    <>
      <div>
        <h2 class="wraps">
          <bdi>{name}</bdi>
        </h2>
        {standing && (
          <p class="muted">
            Rank {standing.rank} of {league.standings.length} · score {standing.score.toFixed(3)} · {standing.wins} won,{" "}
            {standing.draws} drawn, {standing.losses} lost{standing.disqualified && " · disqualified"}
          </p>
        )}
        {league?.engineUsers?.includes(name) && <p class="wraps engine-users">{engineUsersNote([name])}</p>}
      </div>
      {standing && league.history && <EntrantHistory history={league.history} index={index} />}
      <Games results={results} players={[name]} />
    </>
  );
}

function GamePage({ results, status, loadGame, id }: ResultsProps & { id: string }): JSX.Element {
  const { games } = results;
  const index = games.findIndex((game) => game.id === id);
  const finished = useMemo(() => new Map([[id, games[index]]]), [id, index < 0]);
  if (index < 0)
    return (
      <Notice>
        This {results.kind} has no such game.
        {results.kind === "league" &&
          " If it no longer counts, as after a new hand-in, the instructor still has its record."}
      </Notice>
    );
  const game = games[index];
  const data: GameSource = {
    tournament: { settings: results, results: finished },
    status: status === "away" ? "away" : "finished",
    live: [],
    loadGame,
  };
  const pair = gamesOf(results, [game.first, game.second]).filter(
    (other) => other.opening.join() === game.opening.join(),
  );
  return (
    <ReplayViewer
      data={data}
      scheduled={game}
      title={`Game ${gameNumber(id)}`}
      related={pair.length > 2 ? [] : pair.map((each) => ({ id: each.id, number: gameNumber(each.id) }))}
      showName={(name) => <PlayerLink name={name} />}
    />
  );
}
