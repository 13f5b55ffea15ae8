/** What each entrant of a league scored against each opponent. */
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type LeagueResults, scoreOf } from "../../../src/arena/publish/internal.js";
import { addressOf, formatPoints, Notice, Paged, PlayerLink } from "../parts.js";
import { WideScroller } from "../wide-scroller.js";

/** The largest league in which everyone plays everyone by default. */
const ROWS_PER_PAGE = 32;

interface PairingScore {
  /** The id of one of the games, which names the pairing in an address. */
  gameId: string;
  points: number;
  conceded: number;
}

/** By entrant, and then by opponent. */
function scoresOf(league: LeagueResults): Map<string, Map<string, PairingScore>> {
  const scores = new Map(league.standings.map(({ name }) => [name, new Map<string, PairingScore>()]));
  for (const game of league.games) {
    const names: [string, string] = [game.first, game.second];
    const points = ([0, 1] as const).map((seat) => scoreOf(league, game, seat, names).points);
    for (const [seat, name] of names.entries()) {
      const opponent = names[1 - seat];
      const score = scores.get(name)?.get(opponent) ?? { gameId: game.id, points: 0, conceded: 0 };
      score.points += points[seat];
      score.conceded += points[1 - seat];
      scores.get(name)?.set(opponent, score);
    }
  }
  return scores;
}

export function LeagueCrosstable({ league }: { league: LeagueResults }): JSX.Element {
  const { standings, games } = league;
  const scores = useMemo(() => scoresOf(league), [league]);
  if (games.length === 0) return <Notice>No game has finished yet.</Notice>;
  // The players of --against have no standing, and come last.
  const players = new Set([...scores.keys(), ...games.flatMap(({ first, second }) => [first, second])]);
  const table = (rows: LeagueResults["standings"]): JSX.Element => {
    const opponents = [...players].filter((player) => rows.some(({ name }) => scores.get(name)?.has(player)));
    return (
      <div class="card list league-crosstable">
        <WideScroller label="Crosstable">
          <table>
            <thead>
              <tr>
                <th class="place">Rank</th>
                <th class="entrant">Entrant</th>
                {opponents.map((opponent) => (
                  <th class="cross" scope="col">
                    <PlayerLink name={opponent} />
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map(({ name, rank }) => (
                <tr key={name}>
                  <td class="muted place">{rank}</td>
                  <th class="entrant" scope="row">
                    <PlayerLink name={name} />
                  </th>
                  {opponents.map((opponent) => (
                    <Cell name={name} opponent={opponent} score={scores.get(name)?.get(opponent)} />
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </WideScroller>
      </div>
    );
  };
  return (
    <>
      <p class="muted small">
        A cell has the points of the row's entrant, and then the opponent's. It is empty if the two have not met. Choose
        a score to see its games.
      </p>
      <Paged id="Crosstable" items={standings} size={ROWS_PER_PAGE} namesOf={({ name }) => [name]}>
        {table}
      </Paged>
    </>
  );
}

function Cell({ name, opponent, score }: { name: string; opponent: string; score?: PairingScore }): JSX.Element {
  if (!score) return <td class={name === opponent ? "self" : undefined} />;
  const { gameId, points, conceded } = score;
  const kind = ["loss", "draw", "win"][Math.sign(points - conceded) + 1];
  const text = `${formatPoints(points)}–${formatPoints(conceded)}`;
  const label = `${text}: ${name} against ${opponent}`;
  return (
    <td class="cross">
      <a class={`chip ${kind}`} href={addressOf("games", gameId)} aria-label={label} title={label}>
        {text}
      </a>
    </td>
  );
}
