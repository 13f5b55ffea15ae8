/** The opponent, the rules and the position to start from. */
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { MAX_BOWLS, MAX_STONES } from "../../src/mancala/defaults.js";
import {
  formatBoard,
  makeRules,
  type Player,
  PRESETS,
  type Rules,
  sameRules,
  startPosition,
} from "../../src/mancala/internal.js";
import { messageOf } from "../common/hooks.js";
import { Check, Choice, Field, Problem } from "../common/components.js";
import { customStart, type Game } from "./game.js";
import { LEVELS } from "./levels.js";

interface SettingsProps {
  game: Game;
  onChange: (game: Game) => void;
}

const PRESET_NAMES: [Rules, string][] = [
  [PRESETS.mancala2003, "Mancala2003"],
  [PRESETS.kalah, "Kalah"],
  [PRESETS["kalah-empty-capture"], "Kalah with empty capture"],
];

type Control = { label: string } & ({ max: number } | { values: Record<string, string> } | { check: true });

/** A new rule setting does not compile until it has its control here. */
const CONTROLS: Record<keyof Rules, Control> = {
  bowls: { label: "Bowls a row", max: MAX_BOWLS },
  stones: { label: "Stones a bowl", max: MAX_STONES },
  directions: { label: "Sowing", values: { both: "Either way", counterclockwise: "Counterclockwise only" } },
  sownStores: { label: "Stores that get a stone", values: { own: "The mover's", both: "Both", none: "Neither" } },
  capture: {
    label: "A last stone in an own empty bowl",
    values: { opposite: "Captures if it faces stones", "even-if-empty": "Always captures", none: "Never captures" },
  },
  leftovers: {
    label: "Once a row is empty, the rest go to",
    values: { owner: "Their owner", emptied: "The empty row's player", nobody: "Nobody" },
  },
  quietLimit: { label: "Moves without scoring until a stall", max: Number.MAX_SAFE_INTEGER },
  extraTurn: { label: "Ending in your store moves again", check: true },
  skipOrigin: { label: "A lap skips its own bowl", check: true },
  endAtMajority: { label: "Stop once a store holds over half", check: true },
};

export function OpponentSettings({ game, onChange }: SettingsProps): JSX.Element {
  return (
    <section class="card stack">
      <h2>Players</h2>
      <Choice<Player | null>
        label="Opponent"
        value={game.engineSeat}
        options={[
          [1, "The engine; you go first"],
          [0, "The engine; you go second"],
          [null, "Another person"],
        ]}
        onChange={(engineSeat) => onChange({ ...game, engineSeat })}
      />
      {game.engineSeat !== null && (
        <Choice
          label="Strength"
          value={game.level}
          options={LEVELS.map(({ name }, i) => [i + 1, `${i + 1}. ${name}`] as const)}
          onChange={(level) => onChange({ ...game, level })}
        />
      )}
    </section>
  );
}

/** Nothing changes until the form is sent, since that ends the game in progress. */
export function RuleSettings({ game, onChange }: SettingsProps): JSX.Element {
  const [draft, setDraft] = useState(game.rules);
  const [board, setBoard] = useState("");
  const [player, setPlayer] = useState<Player>(0);
  const [problem, setProblem] = useState<string>();
  useEffect(() => setDraft(game.rules), [game.rules]);
  const presetOf = (rules: Rules): [Rules, string] | undefined =>
    PRESET_NAMES.find(([preset]) => sameRules(preset, rules));

  const start = (event: Event): void => {
    event.preventDefault();
    try {
      const rules = makeRules(draft);
      onChange({ ...game, rules, start: customStart(rules, board, player), moves: [] });
      setProblem(undefined);
    } catch (error) {
      setProblem(messageOf(error));
    }
  };
  const controlFor = ([name, control]: [string, Control]): JSX.Element => {
    const value = draft[name as keyof Rules];
    const set = (changed: unknown): void => setDraft({ ...draft, [name]: changed });
    const { label } = control;
    if ("check" in control) return <Check label={label} checked={value === true} onChange={set} />;
    if ("values" in control)
      return <Choice label={label} value={value} options={Object.entries(control.values)} onChange={set} />;
    return (
      <Field label={label}>
        <input
          type="number"
          required
          min={1}
          max={control.max}
          value={value ? Number(value) : ""}
          onInput={(event) => set(Number(event.currentTarget.value))}
        />
      </Field>
    );
  };

  return (
    <details class="card">
      <summary>Rules: {presetOf(game.rules)?.[1] ?? "your own"}</summary>
      <form class="stack" onSubmit={start}>
        <p class="small muted">
          Mancala2003's rule sheet is lost. Its board and two-way sowing are known; the rest is assumed from Kalah.
        </p>
        <Choice
          label="Preset"
          value={presetOf(draft)?.[0] ?? draft}
          options={presetOf(draft) ? PRESET_NAMES : [...PRESET_NAMES, [draft, "Your own"]]}
          onChange={setDraft}
        />
        {Object.entries(CONTROLS).map(controlFor)}
        <Field label="Board to start from (optional)">
          <input
            class="mono"
            value={board}
            placeholder={formatBoard(startPosition(game.rules).board)}
            onInput={(event) => setBoard(event.currentTarget.value)}
          />
        </Field>
        <Choice<Player>
          label="First move"
          value={player}
          options={[
            [0, "Player 0"],
            [1, "Player 1"],
          ]}
          onChange={setPlayer}
        />
        <Problem message={problem} />
        <button class="button primary">Start a game with these</button>
      </form>
    </details>
  );
}
