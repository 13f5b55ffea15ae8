import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import * as z from "zod/mini";
import { type Move, opponent, type Player, type Position } from "../../src/mancala/internal.js";
import { useCopy, useTask } from "../common/hooks.js";
import { useStoredState } from "../common/stored-state.js";
import { Button, Check, Heading, Problem, Stepper } from "../common/components.js";
import { trailOf } from "./board/trail.js";
import { useSowing } from "./board/use-sowing.js";
import { chooseMove, scoreMoves } from "./engine.js";
import { type Game, statesOf, withMoves } from "./game.js";
import { HowToPlay } from "./how-to-play.js";
import { LEVELS } from "./levels.js";
import "./mancala.css";
import { OpponentSettings, useOpponentChoice } from "./opponent-settings.js";
import { MoveList, Scores } from "./panels.js";
import { RuleSettings } from "./rule-settings.js";
import { namesOf, rowLabelsOf, statusOf } from "./status.js";
import { Table } from "./table.js";
import { addressOf, useLinkedGame } from "./use-linked-game.js";
import { describeMove } from "./words.js";

const SCORING_SECONDS = 0.6;

export function MancalaView(): JSX.Element {
  const { game, setGame, problem } = useLinkedGame();
  const { rules, start, moves, at, engineSeat, level } = game;
  const states = useMemo(() => statesOf(game), [rules, start, moves]);
  const captured = useMemo(
    () => moves.map((move, i) => trailOf(rules, states[i] as Position, move).captured),
    [states],
  );
  const over = states[moves.length].player === null;
  const opponentChoice = useOpponentChoice(game, over, setGame);
  const { board, shown, dropping } = useSowing(rules, states, moves, at);
  const state = states[shown];
  const resting = shown === at && state.player !== null;
  const play = (move: Move): void => setGame(withMoves(game, [...moves.slice(0, at), move]));

  const playArea = useRef<HTMLDivElement>(null);
  const scrollToBoard = (): void => playArea.current?.scrollIntoView({ block: "nearest" });
  const show = (changed: Game): void => {
    setGame(changed);
    scrollToBoard();
  };
  const goTo = (to: number): void => show({ ...game, at: to });

  const enginesTurn = resting && at === moves.length && state.player === engineSeat;
  const thinking = enginesTurn && !opponentChoice.browsing;
  const reply = useTask(
    (signal) => (thinking ? chooseMove(rules, states, LEVELS[level - 1], signal).then(play) : undefined),
    [thinking, game],
  );

  const position = resting && state.player !== engineSeat ? state : undefined;
  const [showScores, setShowScores] = useStoredState("mancala scores", false, z.boolean());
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
  const askForHint = (): void => {
    if (position) setHintFor({ position, moves });
    scrollToBoard();
  };

  const review = useTask(() => (over ? import("./review/review.js") : undefined), [over]);
  const Review = review.value?.Review;

  const names = namesOf(game);
  const status = (): string => {
    if (reply.problem) return "The engine cannot move.";
    if (enginesTurn && !thinking) return "Choose the opponent, then press Tab to let the engine move.";
    if (hinting && !scores.problem) return hint ? `Hint: sow ${describeMove(hint)}.` : "Looking for a hint…";
    return statusOf(game, states, captured, shown);
  };
  const people: Player[] = engineSeat === null ? [0, 1] : [opponent(engineSeat)];
  const lastOwnMove = states.slice(0, at).findLastIndex(({ player }) => player !== engineSeat);
  const nextGame = withMoves({ ...game, engineSeat: opponentChoice.engineSeat }, []);
  return (
    <div class="mancala stack">
      <div class="row spread">
        <Heading title="Mancala" />
        <p class="status" role="status">
          {status()}
        </p>
      </div>
      <Problem message={problem ?? reply.problem ?? scores.problem ?? review.problem} />
      <div class="with-panel">
        <div class="stack">
          <div class="play-area" ref={playArea}>
            <Table
              {...{ rules, board, people, position, dropping }}
              names={rowLabelsOf(game)}
              toMove={state.player}
              near={people[0]}
              origin={
                shown > 0 && !dropping ? `${states[shown - 1].player as Player}${moves[shown - 1][0]}` : undefined
              }
              scores={showScores ? scores.value : undefined}
              hint={hint}
              onMove={play}
            />
          </div>
          <div class="row">
            <Button primary={over} onClick={() => show(nextGame)}>
              New game
            </Button>
            <Button disabled={lastOwnMove < 0} onClick={() => show(withMoves(game, moves.slice(0, lastOwnMove)))}>
              Undo
            </Button>
            <Button disabled={!position} onClick={askForHint}>
              Hint
            </Button>
            <CopyLink address={addressOf(game)} />
          </div>
          <div class="row spread">
            <Stepper noun="move" at={at} last={moves.length} onChange={goTo} />
            <Check label="Show every move's score" checked={showScores} onChange={setShowScores} />
          </div>
          <HowToPlay rules={rules} />
          {Review && <Review {...{ rules, states, moves, names, at }} onGoTo={goTo} />}
          {showScores && <Scores scores={scores.value} asked={scoring} />}
        </div>
        <div class="stack">
          <OpponentSettings game={game} choice={opponentChoice} onLevel={(to) => setGame({ ...game, level: to })} />
          <MoveList {...{ moves, states, captured, names, at }} onGoTo={goTo} />
          <RuleSettings game={nextGame} onStart={show} />
        </div>
      </div>
    </div>
  );
}

function CopyLink({ address }: { address: string }): JSX.Element {
  const { copy, copied } = useCopy(address);
  return (
    <>
      <Button onClick={copy}>Copy link</Button>
      <span class="small muted" aria-live="polite" style={{ overflowWrap: "anywhere" }}>
        {copied !== undefined && (copied ? "Copied." : `Copy this: ${address}`)}
      </span>
    </>
  );
}
