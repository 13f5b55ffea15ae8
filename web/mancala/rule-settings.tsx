/** The rules and the position to start from. */
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import {
  formatBoard,
  makeRules,
  opponent,
  type Player,
  PRESETS,
  type Rules,
  sameRules,
  startPosition,
} from "../../src/mancala/internal.js";
import { messageOf } from "../common/hooks.js";
import { Check, Choice, Field, Problem } from "../common/components.js";
import { customBoardText, customStart, type Game } from "./game.js";

const PRESET_NAMES: [Rules, string][] = [
  [PRESETS.mancala2003, "Mancala2003"],
  [PRESETS.kalah, "Kalah"],
  [PRESETS["kalah-empty-capture"], "Kalah with empty capture"],
];

type Control = { label: string } & ({ number: true } | { values: Record<string, string> } | { check: true });

/** A new rule setting does not compile until it has its control here. */
const CONTROLS: Record<keyof Rules, Control> = {
  bowls: { label: "Bowls a row", number: true },
  stones: { label: "Stones a bowl", number: true },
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
  quietLimit: { label: "Moves without scoring until a stall", number: true },
  extraTurn: { label: "Ending in your store moves again", check: true },
  skipOrigin: { label: "A lap skips its own bowl", check: true },
  endAtMajority: { label: "Stop once a store holds over half", check: true },
};

/** The settings as text, so that a half-typed or wrong number stays as it was typed. */
type Draft = Record<string, string>;

function draftOf(rules: Rules): Draft {
  return Object.fromEntries(Object.entries(rules).map(([name, value]) => [name, String(value)]));
}

/** Undefined while a setting is wrong. Sending the form says what is wrong. */
function rulesOf(draft: Draft): Rules | undefined {
  try {
    return makeRules(draft);
  } catch {
    return undefined;
  }
}

function presetOf(rules: Rules | undefined): [Rules, string] | undefined {
  return rules && PRESET_NAMES.find(([preset]) => sameRules(preset, rules));
}

/** The engine's seat if `firstPlayer` begins, such that whoever goes first in `game` still does. */
function engineSeatFor({ engineSeat, start }: Game, firstPlayer: Player): Player | null {
  if (engineSeat === null) return null;
  return engineSeat === start.player ? firstPlayer : opponent(firstPlayer);
}

/** `game` has no moves. Nothing changes until the form is sent, since that ends the game in progress. */
export function RuleSettings({ game, onStart }: { game: Game; onStart: (game: Game) => void }): JSX.Element {
  const [draft, setDraft] = useState(() => draftOf(game.rules));
  const [board, setBoard] = useState("");
  const [player, setPlayer] = useState(game.start.player);
  const [problem, setProblem] = useState<string>();
  useLayoutEffect(() => {
    setDraft(draftOf(game.rules));
    setBoard(customBoardText(game.rules, game.start));
    setPlayer(game.start.player);
    setProblem(undefined);
  }, [game.rules, game.start]);
  const draftRules = rulesOf(draft);
  const preset = presetOf(draftRules)?.[0];
  const engineSeat = engineSeatFor(game, player);

  const start = (event: Event): void => {
    event.preventDefault();
    try {
      const rules = makeRules(draft);
      onStart({ ...game, rules, start: customStart(rules, board, player), engineSeat });
    } catch (error) {
      setProblem(messageOf(error));
    }
  };
  const controlFor = ([name, control]: [string, Control]): JSX.Element => {
    const value = draft[name];
    const set = (changed: string | boolean): void => setDraft({ ...draft, [name]: String(changed) });
    const { label } = control;
    if ("check" in control) return <Check label={label} checked={value === "true"} onChange={set} />;
    if ("values" in control)
      return <Choice<string> label={label} value={value} options={Object.entries(control.values)} onChange={set} />;
    return (
      <Field label={label}>
        <input inputMode="numeric" value={value} onInput={(event) => set(event.currentTarget.value)} />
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
        <Choice<Rules | undefined>
          label="Preset"
          value={preset}
          options={preset ? PRESET_NAMES : [...PRESET_NAMES, [undefined, "Your own"]]}
          onChange={(rules) => rules && setDraft(draftOf(rules))}
        />
        {Object.entries(CONTROLS).map(controlFor)}
        <Field label="Board to start from (optional)">
          <input
            class="mono"
            value={board}
            placeholder={draftRules && formatBoard(startPosition(draftRules).board)}
            onInput={(event) => setBoard(event.currentTarget.value)}
          />
        </Field>
        <p class="small muted">
          Give the two stores, then player 0's row from bowl a, then player 1's row ending with bowl a. When player 0 is
          at the bottom of the screen, both rows appear reversed.
        </p>
        <Choice<Player>
          label="First move"
          value={player}
          options={[
            [0, "Player 0"],
            [1, "Player 1"],
          ]}
          onChange={setPlayer}
        />
        {engineSeat !== null && (
          <p class="small muted">
            You will be player {opponent(engineSeat)}, and go {engineSeat === player ? "second" : "first"}.
          </p>
        )}
        <Problem message={problem} />
        <button class="button primary">Start a game with these</button>
      </form>
    </details>
  );
}
