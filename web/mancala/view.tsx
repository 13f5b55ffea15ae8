import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { type Move, opponent, type Player, type Position } from "../../src/mancala/internal.js";
import { useStateAcrossViews, useTask } from "../common/hooks.js";
import { Button, Check, Heading, Problem } from "../common/components.js";
import { useSowing } from "./board/use-sowing.js";
import { chooseMove, scoreMoves } from "./engine.js";
import { type Game, statesOf } from "./game.js";
import { LEVELS } from "./levels.js";
import "./mancala.css";
import { MoveList, Scores } from "./panels.js";
import { OpponentSettings, RuleSettings } from "./settings.js";
import { CopyLink } from "./share.js";
import { namesOf, statusOf } from "./status.js";
import { Table } from "./table.js";
import { addressOf, useLinkedGame } from "./use-linked-game.js";
import { describeMove } from "./words.js";

const SCORING_SECONDS = 0.6;

export function MancalaView(): JSX.Element {
  const { game, setGame, problem } = useLinkedGame();
  const { rules, start, moves, engineSeat, level } = game;
  const states = useMemo(() => statesOf(game), [rules, start, moves]);
  // When the moves change, the view returns from an earlier position to the latest.
  const [lookBack, setLookBack] = useState<{ moves: Move[]; at: number }>();
  const at = lookBack?.moves === moves ? lookBack.at : moves.length;
  const goTo = (to: number): void => setLookBack({ moves, at: to });
  const { board, shown, dropping } = useSowing(rules, states, moves, at);
  const state = states[shown];
  const resting = shown === at && state.player !== null;
  const play = (move: Move): void => setGame({ ...game, moves: [...moves.slice(0, at), move] });

  const enginesTurn = resting && at === moves.length && state.player === engineSeat;
  const reply = useTask(
    (signal) => (enginesTurn ? chooseMove(rules, states, LEVELS[level - 1], signal).then(play) : undefined),
    [enginesTurn, game],
  );

  const position = resting && state.player !== engineSeat ? state : undefined;
  const [showScores, setShowScores] = useStateAcrossViews("mancala scores", () => false);
  const [hintFor, setHintFor] = useState<{ position: Position; moves: Move[] }>();
  const hinting = position !== undefined && hintFor?.position === position && hintFor.moves === moves;
  const scoring = position !== undefined && (showScores || hinting);
  const scores = useTask(
    (signal) => (scoring ? scoreMoves(rules, states.slice(0, at + 1), SCORING_SECONDS, signal) : undefined),
    [scoring, position],
  );

  // A new object at each press, so that the hint's bowl is picked again.
  const hint = useMemo(
    (): Move | undefined => (hinting && scores.value ? [...scores.value[0].move] : undefined),
    [hinting, hintFor, scores.value],
  );

  const over = states[moves.length].player === null;
  const review = useTask(() => (over ? import("./review/review.js") : undefined), [over]);
  const Review = review.value?.Review;

  const names = namesOf(game);
  const hintStatus = hinting && !scores.problem && (hint ? `Hint: sow ${describeMove(hint)}.` : "Looking for a hint…");
  const status = reply.problem ? "The engine cannot move." : hintStatus || statusOf(game, states, shown, shown < at);
  const people: Player[] = engineSeat === null ? [0, 1] : [opponent(engineSeat)];
  const lastOwnMove = states.slice(0, at).findLastIndex(({ player }) => player !== engineSeat);
  const withMoves = (count: number): Game => ({ ...game, moves: moves.slice(0, count) });
  return (
    <div class="mancala stack">
      <div class="row spread">
        <Heading title="Mancala" />
        <p class="status" role="status">
          {status}
        </p>
      </div>
      <Problem message={problem ?? reply.problem ?? scores.problem ?? review.problem} />
      <div class="with-panel">
        <div class="stack">
          <Table
            {...{ rules, board, names, people, position, dropping }}
            toMove={state.player}
            near={people[0]}
            origin={shown > 0 && !dropping ? `${states[shown - 1].player as Player}${moves[shown - 1][0]}` : undefined}
            scores={showScores ? scores.value : undefined}
            hint={hint}
            onMove={play}
          />
          <div class="row">
            <Button primary={over} onClick={() => setGame(withMoves(0))}>
              New game
            </Button>
            <Button disabled={lastOwnMove < 0} onClick={() => setGame(withMoves(lastOwnMove))}>
              Undo
            </Button>
            <Button disabled={!position} onClick={() => position && setHintFor({ position, moves })}>
              Hint
            </Button>
            <CopyLink address={addressOf(withMoves(at))} />
            <Check label="Show every move's score" checked={showScores} onChange={setShowScores} />
          </div>
          {Review && <Review {...{ rules, states, moves, names, at }} onGoTo={goTo} />}
          {showScores && <Scores scores={scores.value} asked={scoring} />}
        </div>
        <div class="stack">
          <OpponentSettings game={game} onChange={setGame} />
          <MoveList moves={moves} states={states} at={at} onGoTo={goTo} />
          <RuleSettings game={game} onChange={setGame} />
        </div>
      </div>
    </div>
  );
}
