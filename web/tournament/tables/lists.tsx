/** The two lists of every entrant: the seeding and the ranking. */
import type { ComponentChildren, JSX } from "preact";
import { describeAdvancement, engineUsersNote, seededByLot, signed } from "../../../src/arena/publish/internal.js";
import { Champion, EntrantLink, Notice, Paged, type TournamentProps } from "../parts.js";
import { WideScroller } from "../wide-scroller.js";

const ROWS_PER_PAGE = 50;

interface ListProps<T> extends TournamentProps {
  title: string;
  /** The heading of the column that counts the rows. */
  counted: string;
  rows: T[];
  columns: [heading: string, cell: (row: T) => ComponentChildren, kind?: "number"][];
}

function List<T extends { name: string }>({ tournament, title, counted, rows, columns }: ListProps<T>): JSX.Element {
  return (
    <Paged id={title} items={rows} size={ROWS_PER_PAGE} namesOf={({ name }) => [name]}>
      {(shown) => (
        <div class="card list">
          <WideScroller label={title}>
            <table>
              <thead>
                <tr>
                  <th class="place">{counted}</th>
                  <th>Entrant</th>
                  {columns.map(([heading, , kind]) => (
                    <th class={kind}>{heading}</th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {shown.map((row) => (
                  <tr key={row.name}>
                    <td class="muted place">{rows.indexOf(row) + 1}</td>
                    <th scope="row">
                      <EntrantLink tournament={tournament} name={row.name} />
                    </th>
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

export function Seeding({ tournament }: TournamentProps): JSX.Element {
  const { seeding } = tournament.plan;
  if (seeding.length === 0) return <Notice>Nobody has been seeded. The seeding comes from the finished groups.</Notice>;
  return (
    <>
      <p class="muted small">
        Those who advance come first. The order is by points a game, then place in the group, then margin a game, then
        lot.
      </p>
      <List
        tournament={tournament}
        title="Seeding"
        counted="Seed"
        rows={seeding}
        columns={[
          [
            "Advances",
            (row) =>
              row.advances ? <span class="badge good">{describeAdvancement(row)}</span> : describeAdvancement(row),
          ],
          ["Place", ({ group, place }) => `${group}${place}`],
          ["Points a game", ({ pointsAGame }) => pointsAGame.toFixed(3), "number"],
          ["Margin a game", ({ marginAGame }) => signed(marginAGame, 2), "number"],
          ["Tie", ({ seed }) => (seededByLot(seeding, seed - 1) ? "by lot" : "")],
        ]}
      />
    </>
  );
}

export function Ranking({ tournament }: TournamentProps): JSX.Element {
  const { ranking, notes } = tournament.plan;
  if (ranking.length === 0) return <Notice>The ranking comes once every game has been played.</Notice>;
  return (
    <>
      <Champion name={tournament.champion} />
      {tournament.engineUsers.length > 0 && <p class="wraps engine-users">{engineUsersNote(tournament.engineUsers)}</p>}
      <List
        tournament={tournament}
        title="Ranking"
        counted="Rank"
        rows={ranking}
        columns={[
          ["Reached", (row) => row.stageReached],
          ["Won", (row) => row.wins, "number"],
          ["Drawn", (row) => row.draws, "number"],
          ["Lost", (row) => row.losses, "number"],
          ["Forfeits", (row) => row.forfeits, "number"],
        ]}
      />
      {notes.length > 0 && <p class="muted small wraps">{notes.join(" ")}</p>}
    </>
  );
}
