import { Fragment, type JSX } from "preact";
import {
  BRACKET_TITLES,
  describeDecision,
  type Pairing,
  type TournamentGame,
} from "../../../src/arena/publish/internal.js";
import { Choice } from "../../common/components.js";
import { addressOf, EntrantLink, formatPoints, GameChip, Name, Notice, type TournamentProps } from "../parts.js";
import { capitalised } from "../tournament.js";
import { WideScroller } from "../wide-scroller.js";
import "./brackets.css";
import { sheetsOf } from "./sheets.js";

/** The lines of double elimination do not show who comes from another bracket. */
const EXPLANATIONS: Partial<Record<string, string>> = {
  losers:
    "Those who lose in the winners' bracket join here: in round 1, then in every even round. A second defeat is the end.",
  final: "The winners of the two brackets meet. If the unbeaten one loses, they play a deciding final.",
};

export function Brackets({
  tournament,
  name,
  part,
}: TournamentProps & { name: string | undefined; part: number }): JSX.Element {
  const { brackets } = tournament.plan;
  if (brackets.length === 0) return <Notice>There is no bracket. The brackets come from the finished groups.</Notice>;
  const bracket = brackets.find((each) => each.name === name) ?? brackets[0];
  const sheets = sheetsOf(bracket.rounds);
  const sheet = sheets[part - 1] ?? sheets[0];
  // A small field leaves whole rounds without a game.
  const firstPlayed = sheet.rounds.findIndex(({ pairings }) => pairings.some(({ sides }) => !sides.includes("bye")));
  const rounds = sheet.rounds.slice(Math.max(0, firstPlayed));
  return (
    <>
      <div class="row spread pager">
        <nav class="tabs" aria-label="Brackets">
          {brackets.map((each) => (
            <a href={addressOf("brackets", each.name)} aria-current={each === bracket ? "page" : undefined}>
              {BRACKET_TITLES[each.name]}
            </a>
          ))}
        </nav>
        {sheets.length > 1 && (
          <Choice
            label="Rounds"
            value={sheets.indexOf(sheet)}
            options={sheets.map(({ title }, i) => [i, title] as const)}
            onChange={(i) => location.replace(addressOf("brackets", bracket.name, i + 1))}
          />
        )}
      </div>
      {bracket.name in EXPLANATIONS && <p class="muted small">{EXPLANATIONS[bracket.name]}</p>}
      <WideScroller label={BRACKET_TITLES[bracket.name]}>
        <div class="bracket">
          {rounds.map(({ name: round, pairings }, i) => (
            <Fragment key={round}>
              {i > 0 && <Lines from={rounds[i - 1].pairings} to={pairings.length} />}
              <h2>{capitalised(round)}</h2>
              <ol class="plain">
                {pairings.map((pairing) => (
                  <li key={pairing.id}>
                    {!isVacant(pairing) && <PairingCard tournament={tournament} pairing={pairing} />}
                  </li>
                ))}
              </ol>
            </Fragment>
          ))}
        </div>
      </WideScroller>
    </>
  );
}

function isVacant({ sides }: Pairing): boolean {
  return sides.every((side) => side === "bye");
}

/** Joins each pairing to the one that its winner plays next. `to` is the number of pairings in the next round. */
function Lines({ from, to }: { from: Pairing[]; to: number }): JSX.Element {
  const feeders = from.length / to;
  const path = from.map((pairing, i) =>
    isVacant(pairing) ? "" : `M0 ${i + 0.5}H1V${(Math.floor(i / feeders) + 0.5) * feeders}H2`,
  );
  return (
    <div class="lines">
      <svg viewBox={`0 0 2 ${from.length}`} preserveAspectRatio="none" aria-hidden="true">
        <path d={path.join("")} />
      </svg>
    </div>
  );
}

interface PairingProps extends TournamentProps {
  pairing: Pairing;
  /** Whose results the extra games show. The default is the winner's. */
  entrant?: string;
}

export function PairingCard({ tournament, pairing, entrant }: PairingProps): JSX.Element {
  const { sides, points, winner } = pairing;
  const games = pairing.games.map((id) => tournament.games.get(id) as TournamentGame);
  const reason = describeDecision(pairing, tournament.settings.game);
  return (
    <div class="pairing">
      {sides.map((side, i) =>
        typeof side === "string" ? (
          <p class="side muted">
            <i>{side === "bye" ? "bye" : "to be decided"}</i>
          </p>
        ) : (
          <p class={side.name === winner ? "side winner" : "side"}>
            <span class="seed muted">{side.seed}</span>
            <EntrantLink tournament={tournament} name={side.name} />
            {side.name === winner && <span class="visually-hidden">goes on</span>}
            <span class="chips">
              {games.slice(0, 2).map((game) => (
                <GameChip tournament={tournament} game={game} name={side.name} />
              ))}
            </span>
            {games.length > 0 && <b>{formatPoints(points[i])}</b>}
          </p>
        ),
      )}
      {games.length > 2 && (
        <ExtraGames tournament={tournament} games={games.slice(2)} name={entrant ?? winner ?? games[0].first} />
      )}
      {(reason || games.length > 2) && <p class="reason muted">{reason || "level so far"}</p>}
    </div>
  );
}

function ExtraGames({
  tournament,
  games,
  name,
}: TournamentProps & { games: TournamentGame[]; name: string }): JSX.Element {
  return (
    <p class="reason extra-games muted">
      Extra games of <Name name={name} />:{" "}
      <span class="chips">
        {games.map((game) => (
          <GameChip tournament={tournament} game={game} name={name} />
        ))}
      </span>
    </p>
  );
}
