import type { JSX } from "preact";
import { describeTieBreak, type Group, signed } from "../../../src/arena/publish/internal.js";
import { EntrantLink, formatPoints, GameChip, Name, Paged, type TournamentProps } from "../parts.js";
import { WideScroller } from "../wide-scroller.js";

const GROUPS_PER_PAGE = 12;

export function Groups({ tournament }: TournamentProps): JSX.Element {
  const { groups, notes } = tournament.plan;
  const namesOf = ({ standings }: Group): string[] => standings.map(({ name }) => name);
  return (
    <>
      <p class="muted small wraps">
        Each pair plays twice, with the seats swapped. A win is 1 point, a draw ½, and a loss or a forfeit (F) 0. Choose
        a result to see the game. {notes.join(" ")}
      </p>
      <Paged id="groups" items={groups} size={GROUPS_PER_PAGE} namesOf={namesOf}>
        {(shown) => (
          <div class="groups">
            {shown.map((group) => (
              <Crosstable key={group.name} tournament={tournament} group={group} />
            ))}
          </div>
        )}
      </Paged>
    </>
  );
}

export function Crosstable({ tournament, group }: TournamentProps & { group: Group }): JSX.Element {
  const { standings, finished } = group;
  const tied = standings.filter((standing) => describeTieBreak(standing, tournament.settings.game) !== "");
  const between = (name: string, rival: string): JSX.Element[] =>
    tournament
      .gamesOf(name)
      .filter(({ stage, first, second }) => stage === "groups" && (first === rival || second === rival))
      .map((game) => <GameChip key={game.id} tournament={tournament} game={game} name={name} />);
  return (
    <section class="card stack crosstable">
      <div class="row spread">
        <h2>Group {group.name}</h2>
        {!finished && <span class="badge">unfinished</span>}
      </div>
      <WideScroller label={`Crosstable of group ${group.name}`}>
        <table>
          <thead>
            <tr>
              <th colSpan={2}>Entrant</th>
              <th class="number">Points</th>
              {standings.map((_, i) => (
                <th class="cross">v {i + 1}</th>
              ))}
              <th class="number">Margin</th>
            </tr>
          </thead>
          <tbody>
            {standings.map(({ name, points, margin }, i) => (
              <tr key={name}>
                <td class="muted place">{i + 1}</td>
                <th scope="row">
                  <EntrantLink tournament={tournament} name={name} />
                </th>
                <td class="number">
                  <b>{formatPoints(points)}</b>
                </td>
                {standings.map((rival, j) =>
                  i === j ? <td class="self" /> : <td class="cross">{between(name, rival.name)}</td>,
                )}
                <td class="number">{signed(margin)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </WideScroller>
      {tied.length > 0 && (
        <ul class="plain small muted wraps" aria-label="Tie-breaks">
          {tied.map((standing) => (
            <li>
              <Name name={standing.name} />: place {standings.indexOf(standing) + 1} by{" "}
              {describeTieBreak({ ...standing, against: standing.against.map(isolated) }, tournament.settings.game)}
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}

/** What `<bdi>` does, inside a string. */
function isolated(name: string): string {
  return `\u2068${name}\u2069`;
}
