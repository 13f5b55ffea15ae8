/** Who plays against the user, and how strongly. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Move, opponent, type Player } from "../../src/mancala/internal.js";
import { Button, Choice } from "../common/components.js";
import { type Game, YOU } from "./game.js";
import { LEVELS } from "./levels.js";

interface OpponentChoice {
  /** The engine's seat in the next game. It is the current game's too, unless that is over. */
  engineSeat: Player | null;
  choose: (engineSeat: Player | null) => void;
  /** True while the keyboard steps through the options. Each step selects one, so the engine must not move yet. */
  browsing: boolean;
  setBrowsing: (browsing: boolean) => void;
}

/** A game that is `over` keeps its players, so that its result stays true. */
export function useOpponentChoice(game: Game, over: boolean, setGame: (game: Game) => void): OpponentChoice {
  const [next, setNext] = useState<{ after: Move[]; engineSeat: Player | null }>();
  const [browsing, setBrowsing] = useState(false);
  return {
    engineSeat: next?.after === game.moves ? next.engineSeat : game.engineSeat,
    choose: (engineSeat) => (over ? setNext({ after: game.moves, engineSeat }) : setGame({ ...game, engineSeat })),
    browsing,
    setBrowsing,
  };
}

interface OpponentSettingsProps {
  game: Game;
  choice: OpponentChoice;
  onLevel: (level: number) => void;
}

export function OpponentSettings({ game, choice, onLevel }: OpponentSettingsProps): JSX.Element {
  const { engineSeat, choose, setBrowsing } = choice;
  const firstPlayer = game.start.player;
  return (
    <section class="card stack">
      <h2>Players</h2>
      <div
        onKeyDown={({ key }) => setBrowsing(key !== "Enter")}
        onPointerDown={() => setBrowsing(false)}
        onFocusOut={() => setBrowsing(false)}
      >
        <Choice<Player | null>
          label="Opponent"
          value={engineSeat}
          options={[
            [opponent(firstPlayer), "The engine; you go first"],
            [firstPlayer, "The engine; you go second"],
            [null, "Another person"],
          ]}
          onChange={choose}
        />
      </div>
      {engineSeat !== game.engineSeat && <p class="small muted">This applies when you start a new game.</p>}
      {engineSeat !== null && (
        <Choice
          label="Strength"
          value={game.level}
          options={LEVELS.map(({ name }, i) => [i + 1, `${i + 1}. ${name}`] as const)}
          onChange={onLevel}
        />
      )}
    </section>
  );
}

/** Who moves first or next, on a board that the user has in front of them. */
export function MoverChoice(props: { label: string; value: Player; onChange: (player: Player) => void }): JSX.Element {
  return (
    <Choice<Player>
      {...props}
      options={[
        [YOU, "You"],
        [opponent(YOU), "Your opponent"],
      ]}
    />
  );
}

/** Takes the place of the opponent's settings while the engine only advises. */
export function AdviceSettings(props: {
  game: Game;
  onChange: (game: Game) => void;
  onCorrect: () => void;
}): JSX.Element {
  const { game, onChange, onCorrect } = props;
  return (
    <section class="card stack">
      <h2>Your real board</h2>
      <p class="small muted">After each move on your board, yours or your opponent's, pick the same bowl here.</p>
      {game.moves.length === 0 && (
        <MoverChoice
          label="Who moves next"
          value={game.start.player}
          onChange={(player) => onChange({ ...game, start: { ...game.start, player } })}
        />
      )}
      <Button onClick={onCorrect}>Correct the stones</Button>
      <Button onClick={() => onChange({ ...game, advice: false, engineSeat: opponent(YOU) })}>
        Play on against the engine
      </Button>
    </section>
  );
}
