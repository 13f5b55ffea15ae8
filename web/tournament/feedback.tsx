/** One student's private page, which src/arena/grades/feedback.ts fills. */
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type Feedback, gameNumber } from "../../src/arena/publish/internal.js";
import { plural } from "../../src/common/format.js";
import { Heading, Scroller } from "../common/components.js";
import { useHash } from "../common/hooks.js";
import { ReplayViewer } from "./game/replay.js";
import type { GameSource } from "./game/use-game.js";
import { useFocusOnNewPage } from "./pages.js";
import { addressOf, GameTitle, Name } from "./parts.js";

export function FeedbackPage(props: { feedback: Feedback; loadGame: GameSource["loadGame"] }): JSX.Element {
  const { feedback, loadGame } = props;
  const { games } = feedback;
  const results = useMemo(() => new Map(games.map((game) => [game.id, game])), [games]);
  const game = results.get(useHash().split("/")[3]);
  const content = useFocusOnNewPage(game !== undefined);
  return (
    <div class="tournament stack">
      <div class="row spread">
        <Heading title="Feedback">
          <GameTitle game={feedback.game} />
          for <bdi>{feedback.student}</bdi>
        </Heading>
        {game && <a href={addressOf("feedback")}>Back to your grade and games</a>}
      </div>
      <div class="stack" ref={content} tabIndex={-1}>
        {game ? (
          <ReplayViewer
            key={game.id}
            data={{ tournament: { settings: feedback, results }, status: "finished", live: [], loadGame }}
            scheduled={game}
            title={`Game ${gameNumber(game.id)}`}
            related={[]}
            showName={(name) => <Name name={name} />}
          />
        ) : (
          <>
            <section class="card stack">
              <h2>{feedback.headline}</h2>
              {feedback.explanation.map((line) => (
                <p class="wraps">{line}</p>
              ))}
            </section>
            <ForfeitMessages games={games} />
            {games.length > 0 && <GameList games={games} />}
          </>
        )}
      </div>
    </div>
  );
}

/** Each message stands once, however many games it ended. */
function ForfeitMessages({ games }: Pick<Feedback, "games">): JSX.Element {
  const messages = [...new Set(games.flatMap(({ forfeit }) => forfeit ?? []))];
  return (
    <>
      {messages.map((message, index) => {
        const lost = games.filter(({ forfeit }) => forfeit === message);
        return (
          <div class="forfeit-note">
            <h3>
              {plural(lost.length, "game")} lost by this forfeit:{" "}
              <a href={addressOf("game", lost[0].id)}>see the replay</a>
            </h3>
            <Scroller label={`Forfeit message ${index + 1}`} maxHeight="12rem">
              <pre>{message}</pre>
            </Scroller>
          </div>
        );
      })}
    </>
  );
}

function GameList({ games }: Pick<Feedback, "games">): JSX.Element {
  return (
    <section class="card stack">
      <h2>{plural(games.length, "game")}</h2>
      <p class="muted small">What your program printed is under each replay.</p>
      <table>
        <thead>
          <tr>
            <th>Opponent</th>
            <th>Result</th>
            <th>Replay</th>
          </tr>
        </thead>
        <tbody>
          {games.map(({ id, opponent, result, forfeit, printed }) => (
            <tr>
              <td>
                <Name name={opponent} />
              </td>
              <td>{forfeit ? "forfeited" : result}</td>
              <td>
                <a href={addressOf("game", id)}>{printed ? "Moves and output" : "Moves"}</a>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
