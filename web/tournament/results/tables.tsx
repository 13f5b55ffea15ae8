/** A league's standings, a match's score, and the list of games of either. */
import type { ComponentChildren, JSX } from "preact";
import {
  engineUsersNote,
  gameNumber,
  type LeagueResults,
  type ListedGame,
  type MatchResults,
  type PublicResults,
  scoreOf,
} from "../../../src/arena/publish/internal.js";
import { findGame } from "../../../src/games/internal.js";
import { describeForfeit } from "../game/captions.js";
import { hasScores } from "../game/scores.js";
import { addressOf, chipOf, formatPoints, Notice, Paged, PlayerLink } from "../parts.js";
import { WideScroller } from "../wide-scroller.js";
import { RankAxis, RankRange } from "./rank-range.js";

const ROWS_PER_PAGE = 50;

type Column<Row> = [
  heading: ComponentChildren,
  cell: (row: Row) => ComponentChildren,
  kind?: "number" | "place" | "plot" | "entrant" | "prose",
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

export function Table<Row>({ title, rows, namesOf, columns }: TableProps<Row>): JSX.Element {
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
  const { engineUsers = [] } = league;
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
                <PlayerLink name={name} />
                {disqualified && <span class="badge marked">disqualified</span>}
                {engineUsers.includes(name) && <span class="badge marked">Abax's engine</span>}
              </>
            ),
            "entrant",
          ],
          ["Score", (row) => row.score.toFixed(3), "number"],
          [<RankAxis entrants={entrants} />, (row) => <RankRange row={row} entrants={entrants} />, "plot"],
          [
            "Could be",
            ({ rankLow, rankHigh }) => (rankLow === rankHigh ? rankLow : `${rankLow}–${rankHigh}`),
            "number",
          ],
          ["Elo", (row) => Math.round(row.elo), "number"],
          ...TALLY,
        ]}
      />
      <p class="muted small">
        The rank follows Elo, which allows for the opponents met. “Could be” gives the ranks that these games cannot
        tell apart. The plot shows them as a bar, with a dot at the rank.
        {league.status !== "finished" && " The standings will change as more games are played."}
      </p>
      {engineUsers.length > 0 && <p class="wraps engine-users">{engineUsersNote(engineUsers)}</p>}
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
        ["Player", ({ name }) => <PlayerLink name={name} />, "entrant"],
        ["Points", (row) => formatPoints(row.points), "number"],
        ...TALLY,
      ]}
    />
  );
}

/** It lists the games in which all of `players` took part. */
export function Games({ results, players }: { results: PublicResults; players: string[] }): JSX.Element {
  const games = gamesOf(results, players);
  const showsScores = hasScores(findGame(results.game));
  if (games.length === 0) return <Notice>No game has finished yet.</Notice>;
  const title = players.length > 0 ? `Games of ${players.join(" and ")}` : "Games";
  return (
    <Table
      key={title}
      title={title}
      rows={games}
      namesOf={({ first, second }) => [first, second]}
      columns={[
        [
          "Game",
          ({ id }) => (
            <a class="game-number" href={addressOf("game", id)}>
              Game <span>{gameNumber(id)}</span>
            </a>
          ),
          "place",
        ],
        ["First and second", (game) => <Sides results={results} game={game} />],
        ["Result", (game) => describeEnd(game, showsScores), "prose"],
      ]}
    />
  );
}

export function gamesOf({ games }: PublicResults, players: string[]): ListedGame[] {
  return games.filter(({ first, second }) => players.every((name) => name === first || name === second));
}

/** One player above the other, so that each has its points beside it on a phone too. */
function Sides({ results, game }: { results: PublicResults; game: ListedGame }): JSX.Element {
  const names: [string, string] = [game.first, game.second];
  const side = (seat: 0 | 1): JSX.Element => {
    const { kind, sign } = chipOf(scoreOf(results, game, seat, names));
    return (
      <div class="game-side">
        <span class={`chip ${kind}`} role="img" aria-label={kind} title={kind}>
          {sign}
        </span>
        <PlayerLink name={names[seat]} />
      </div>
    );
  };
  return (
    <>
      {side(0)}
      {side(1)}
    </>
  );
}

function describeEnd({ stores, forfeits }: ListedGame, showsScores: boolean): string {
  const [one, other] = forfeits.map(describeForfeit);
  if (other) return one === other ? `both ${one}` : "both forfeit";
  if (one) return `the loser ${one}`;
  return showsScores ? stores.join(" to ") : "played to the end";
}
