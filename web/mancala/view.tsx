import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import * as z from "zod/mini";
import {
  type Move,
  opponent,
  type Player,
  type Position,
  PRESETS,
  type Rules,
  sameRules,
} from "../../src/mancala/internal.js";
import { useCopy, useHash, useTask } from "../common/hooks.js";
import { useStoredState } from "../common/stored-state.js";
import { Button, Check, Heading, Problem, Stepper } from "../common/components.js";
import { trailOf } from "./board/trail.js";
import { useSowing } from "./board/use-sowing.js";
import { chooseMove } from "./engine.js";
import { type Game, restarted, statesOf, withMoves, YOU } from "./game.js";
import { HowToPlay } from "./how-to-play.js";
import { LEVELS } from "./levels.js";
import "./mancala.css";
import { AdviceSettings, OpponentSettings, useOpponentChoice } from "./opponent-settings.js";
import { MoveList, Scores } from "./panels.js";
import { RuleSettings } from "./rule-settings.js";
import { type Setup, SETUP_SCHEMA, setupOf, SetupPage } from "./setup.js";
import { legendOf, namesOf, outlookOf, rowLabelsOf, statusOf } from "./status.js";
import { Table } from "./table.js";
import { addressOf, isSettingUp, useLinkedGame } from "./use-linked-game.js";
import { useScores } from "./use-scores.js";
import { describeMove } from "./words.js";

export function MancalaView(): JSX.Element {
  useHash();
  const [setup, setSetup] = useStoredState<Setup | undefined>("mancala setup", undefined, SETUP_SCHEMA);
  if (isSettingUp()) return <SetupPage setup={setup ?? setupOf(PRESETS.kalah)} onChange={setSetup} />;
  return <PlayPage setup={setup} onSetup={setSetup} />;
}

/** `setup` is a board that was typed but not started. */
function PlayPage({ setup, onSetup }: { setup: Setup | undefined; onSetup: (setup: Setup) => void }): JSX.Element {
  const { game, setGame, problem } = useLinkedGame();
  const { rules, start, moves, at, engineSeat, advice, level } = game;
  const states = useMemo(() => statesOf(game), [rules, start, moves]);
  const trails = useMemo(() => moves.map((move, i) => trailOf(rules, states[i] as Position, move)), [states]);
  const over = states[moves.length].player === null;
  const opponentChoice = useOpponentChoice(game, over, setGame);
  const { board, shown, dropping, lap } = useSowing(rules, states, moves, at);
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
  const [wantsScores, setWantsScores] = useStoredState("mancala scores", false, z.boolean());
  const showScores = wantsScores || advice;
  const [hintFor, setHintFor] = useState<{ position: Position; moves: Move[] }>();
  const hinting = position !== undefined && hintFor?.position === position && hintFor.moves === moves;
  const asked = position !== undefined && (showScores || hinting);
  const scoring = useScores(rules, states, asked ? position : undefined);
  const best = scoring.scores?.[0];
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
    const usual = statusOf(game, states, trails, shown);
    if (!position || !best) return hinting && !scoring.problem ? "Looking for a hint…" : usual;
    const outlook = outlookOf(game, position.player, best);
    if (hinting) return `Hint: sow ${describeMove(best.move)}. ${outlook}`;
    if (!advice) return usual;
    return `${usual} ${position.player === YOU ? `Sow ${describeMove(best.move)}. ` : ""}${outlook}`;
  };
  const bothSides: Player[] = advice ? [YOU, opponent(YOU)] : [0, 1];
  const people = engineSeat === null ? bothSides : [opponent(engineSeat)];
  const lastOwnMove = states.slice(0, at).findLastIndex(({ player }) => player !== engineSeat);
  const nextGame = restarted({ ...game, engineSeat: opponentChoice.engineSeat });

  const setUp = (changed: Setup): void => {
    onSetup(changed);
    location.href = addressOf(game, "/setup");
  };
  const setUpWith = (chosen: Rules): void => setUp({ ...setupOf(chosen), ...(setup && { boards: setup.boards }) });
  // Mancala2003 is what the app opens on, but hardly anybody has its board.
  const likelyRules = sameRules(rules, PRESETS.mancala2003) ? PRESETS.kalah : rules;
  return (
    <div class="mancala stack">
      <div class="row spread">
        <Heading title="Mancala" />
        {!advice && (
          <div class="row welcome small">
            <p>Ordinary Mancala is called Kalah.</p>
            {likelyRules !== rules && (
              <Button onClick={() => show(restarted(nextGame, likelyRules))}>Play Kalah</Button>
            )}
            <Button onClick={() => setUp(setup ?? setupOf(likelyRules))}>Advice on a real board</Button>
          </div>
        )}
      </div>
      <p class="status" role="status">
        {status()}
      </p>
      <Problem message={problem ?? reply.problem ?? scoring.problem ?? review.problem} />
      <div class="with-panel">
        <div class="stack">
          <div class="play-area" ref={playArea}>
            <Table
              {...{ rules, board, people, position, dropping, lap }}
              you={advice ? YOU : undefined}
              names={rowLabelsOf(game)}
              toMove={state.player}
              near={people[0]}
              origin={
                shown > 0 && !dropping ? `${states[shown - 1].player as Player}${moves[shown - 1][0]}` : undefined
              }
              scores={showScores ? scoring.scores : undefined}
              hint={hinting && best ? { move: best.move, request: hintFor } : undefined}
              onHint={askForHint}
              onMove={play}
            />
          </div>
          {showScores && (
            <p class="legend small muted">{position && best && legendOf(game, position.player, scoring.proof)}</p>
          )}
          <div class="row">
            <Button primary={over} onClick={() => show(nextGame)}>
              New game
            </Button>
            <Button disabled={lastOwnMove < 0} onClick={() => show(withMoves(game, moves.slice(0, lastOwnMove)))}>
              Undo
            </Button>
            <span class="hint">
              <Button disabled={!position} onClick={askForHint}>
                Hint
              </Button>
            </span>
            <CopyLink address={addressOf(game)} />
          </div>
          <div class="row spread">
            <Stepper noun="move" at={at} last={moves.length} onChange={goTo} />
            {!advice && <Check label="Show every move's score" checked={wantsScores} onChange={setWantsScores} />}
          </div>
          <HowToPlay rules={rules} />
          {Review && <Review {...{ rules, states, moves, names, at }} onGoTo={goTo} />}
          {showScores && <Scores scores={scoring.scores} asked={asked} />}
        </div>
        <div class="stack">
          {advice ? (
            <AdviceSettings game={game} onChange={show} onCorrect={() => setUp(setupOf(rules, states[at]))} />
          ) : (
            <OpponentSettings game={game} choice={opponentChoice} onLevel={(to) => setGame({ ...game, level: to })} />
          )}
          <MoveList {...{ moves, states, trails, names, at }} onGoTo={goTo} />
          <RuleSettings game={nextGame} onStart={show} onSetUp={setUpWith} />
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
