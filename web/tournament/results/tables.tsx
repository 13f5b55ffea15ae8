/** A league's standings, a match's score, and the list of games of either. */
import type { ComponentChildren, JSX } from "preact";
import type { LeagueResults, ListedGame, MatchResults, PublicResults } from "../../../src/arena/publish/internal.js";
import { findGame } from "../../../src/games/internal.js";
import { CAUSES } from "../game/captions.js";
import { hasScores } from "../game/scores.js";
import { addressOf, formatPoints, Name, Notice, Paged } from "../parts.js";
import { WideScroller } from "../wide-scroller.js";
import { RankAxis, RankRange } from "./rank-range.js";

const ROWS_PER_PAGE = 50;

type Column<Row> = [
  heading: ComponentChildren,
  cell: (row: Row) => ComponentChildren,
  kind?: "number" | "place" | "plot",
];

const TALLY: Column<Record<"wins" | "draws" | "losses" | "forfeits", number>>[] = [
  ["Won", (row) => row.wins, "number"],
  ["Drawn", (row) => row.draws, "number"],
  ["Lost", (row) => row.losses, "number"],
  ["Forfeits", (row) => row.forfeits, "number"],
];

interface TableProps<Row> {
  title: string;
  rows: Row[];
  namesOf: (row: Row) => string[];
  columns: Column<Row>[];
}

function Table<Row>({ title, rows, namesOf, columns }: TableProps<Row>): JSX.Element {
  return (
    <Paged id={title} items={rows} size={ROWS_PER_PAGE} namesOf={namesOf}>
      {(shown) => (
        <div class="card list">
          <WideScroller label={title}>
            <table>
              <thead>
                <tr>
                  {columns.map(([heading, , kind]) => (
                    <th class={kind}>{heading}</th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {shown.map((row) => (
                  <tr>
                    {columns.map(([, cell, kind]) => (
                      <td class={kind}>{cell(row)}</td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </WideScroller>
        </div>
      )}
    </Paged>
  );
}

export function Standings({ league }: { league: LeagueResults }): JSX.Element {
  const entrants = league.standings.length;
  return (
    <>
      <Table
        title="Standings"
        rows={league.standings}
        namesOf={({ name }) => [name]}
        columns={[
          ["Rank", (row) => row.rank, "place"],
          [
            "Entrant",
            ({ name, disqualified }) => (
              <>
                <Name name={name} /> {disqualified && <span class="badge marked">disqualified</span>}
              </>
            ),
          ],
          [<RankAxis entrants={entrants} />, (row) => <RankRange row={row} entrants={entrants} />, "plot"],
          [
            "Could be",
            ({ rankLow, rankHigh }) => (rankLow === rankHigh ? rankLow : `${rankLow}–${rankHigh}`),
            "number",
          ],
          ["Score", (row) => row.score.toFixed(3), "number"],
          ["Elo", (row) => Math.round(row.elo), "number"],
          ...TALLY,
        ]}
      />
      <p class="muted small">
        The rank follows Elo, which allows for the opponents met. “Could be” gives the ranks that these games cannot
        tell apart. The plot shows them as a bar, with a dot at the rank.
        {league.status !== "finished" && " The standings will change as more games are played."}
      </p>
    </>
  );
}

export function Score({ match }: { match: MatchResults }): JSX.Element {
  return (
    <Table
      title="Score"
      rows={match.players}
      namesOf={({ name }) => [name]}
      columns={[
        ["Player", ({ name }) => <Name name={name} />],
        ["Points", (row) => formatPoints(row.points), "number"],
        ...TALLY,
      ]}
    />
  );
}

/** With `pairingOf`, the id of a game, it lists only the games between that game's players. */
export function Games({ results, pairingOf }: { results: PublicResults; pairingOf?: string }): JSX.Element {
  const { games } = results;
  const chosen = games.find(({ id }) => id === pairingOf);
  const showsScores = hasScores(findGame(results.game));
  if (games.length === 0) return <Notice>No game has finished yet.</Notice>;
  return (
    <Table
      key={chosen?.id}
      title={chosen ? `Games of ${chosen.first} and ${chosen.second}` : "Games"}
      rows={chosen ? games.filter((game) => haveSamePlayers(game, chosen)) : games}
      namesOf={({ first, second }) => [first, second]}
      columns={[
        ["Game", (game) => <a href={addressOf("game", game.id)}>Game {games.indexOf(game) + 1}</a>, "place"],
        ["First", ({ first }) => <Name name={first} />],
        ["Second", ({ second }) => <Name name={second} />],
        ["Winner", ({ winner, forfeits }) => (winner !== null ? <Name name={winner} /> : noWinner(forfeits.length))],
        ["Result", (game) => describeEnd(game, showsScores)],
      ]}
    />
  );
}

export function haveSamePlayers(a: ListedGame, b: ListedGame): boolean {
  return [a.first, a.second].every((name) => name === b.first || name === b.second);
}

function noWinner(forfeits: number): string {
  return forfeits > 0 ? "neither" : "a draw";
}

function describeEnd({ stores, forfeits }: ListedGame, showsScores: boolean): string {
  if (forfeits.length === 2) return "both forfeit";
  if (forfeits.length === 1) return `the loser ${CAUSES[forfeits[0].cause]}`;
  return showsScores ? stores.join(" to ") : "played to the end";
}
