/** The controls for the rules, and the form that starts a game with them. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import * as z from "zod/mini";
import {
  makeRules,
  opponent,
  type Player,
  type Preset,
  PRESETS,
  type Rules,
  sameRules,
} from "../../src/mancala/internal.js";
import { messageOf } from "../common/hooks.js";
import { Button, Check, Choice, Field, Problem } from "../common/components.js";
import { useStoredState } from "../common/stored-state.js";
import { type Game, restarted } from "./game.js";

const PRESET_WORDS: Record<Preset, { name: string; summary: string }> = {
  mancala2003: {
    name: "Mancala2003",
    summary: "Eight bowls a side, sown either way. Its rule sheet is lost, so the rest is assumed from Kalah.",
  },
  kalah: {
    name: "Kalah",
    summary: "Ordinary Mancala. A last stone in an empty bowl of yours captures, if the bowl opposite has stones.",
  },
  "kalah-empty-capture": {
    name: "Kalah with empty capture",
    summary: "A last stone in an empty bowl of yours goes to your store, even if the bowl opposite is empty.",
  },
  avalanche: {
    name: "Avalanche",
    summary: "When your last stone lands on other stones, you pick them all up and sow on. Nothing is captured.",
  },
};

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
  relay: { label: "Ending on stones sows them on (relay)", check: true },
  skipOrigin: { label: "A full circle skips its own bowl", check: true },
  endAtMajority: { label: "Stop once a store holds over half", check: true },
};

/** The settings as text, so that a half-typed or wrong number stays as it was typed. */
export type Draft = Record<string, string>;
export const DRAFT_SCHEMA = z.record(z.string(), z.string());

export function draftOf(rules: Rules): Draft {
  return Object.fromEntries(Object.entries(rules).map(([name, value]) => [name, String(value)]));
}

/** The rules, or else what is wrong with them, with the setting called by its label. */
export function readDraft(draft: Draft): { rules?: Rules; problem?: string } {
  try {
    return { rules: makeRules(draft) };
  } catch (error) {
    const labelOf = (name: string): string => `“${CONTROLS[name as keyof Rules].label}”`;
    return { problem: messageOf(error).replace(/^\w+(?= must be)/, labelOf) };
  }
}

function presetOf(rules: Rules | undefined): Preset | undefined {
  return rules && (Object.keys(PRESETS) as Preset[]).find((preset) => sameRules(PRESETS[preset], rules));
}

interface DraftProps {
  draft: Draft;
  onChange: (draft: Draft) => void;
}

export function PresetChoice({ label, draft, onChange }: DraftProps & { label: string }): JSX.Element {
  const preset = presetOf(readDraft(draft).rules);
  const options = Object.entries(PRESET_WORDS).map(([key, { name }]) => [key as Preset, name] as const);
  return (
    <>
      <Choice<Preset | undefined>
        label={label}
        value={preset}
        options={preset ? options : [...options, [undefined, "Your own"]]}
        onChange={(chosen) => chosen && onChange(draftOf(PRESETS[chosen]))}
      />
      {preset && <p class="small muted">{PRESET_WORDS[preset].summary}</p>}
    </>
  );
}

export function RuleControls({ draft, onChange }: DraftProps): JSX.Element {
  const controlFor = ([name, control]: [string, Control]): JSX.Element => {
    const value = draft[name];
    const set = (changed: string | boolean): void => onChange({ ...draft, [name]: String(changed) });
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
  return <>{Object.entries(CONTROLS).map(controlFor)}</>;
}

/** The engine's seat if `firstPlayer` begins, such that whoever goes first in `game` still does. */
function engineSeatFor({ engineSeat, start }: Game, firstPlayer: Player): Player | null {
  if (engineSeat === null) return null;
  return engineSeat === start.player ? firstPlayer : opponent(firstPlayer);
}

/** The form as it was typed. `over` names the game's own settings then, since a game with others gets a fresh form. */
interface Form {
  over: string;
  draft: Draft;
  player: Player;
}

const FORM_SCHEMA = z.object({ over: z.string(), draft: DRAFT_SCHEMA, player: z.literal([0, 1]) });

interface RuleSettingsProps {
  game: Game;
  onStart: (game: Game) => void;
  onSetUp: (rules: Rules) => void;
}

/** Nothing changes until the form is sent, since that ends the game in progress. */
export function RuleSettings({ game, onStart, onSetUp }: RuleSettingsProps): JSX.Element {
  const over = JSON.stringify([game.rules, game.start.player]);
  const [typed, setTyped] = useStoredState<Form | undefined>("mancala rules", undefined, FORM_SCHEMA);
  const form = typed?.over === over ? typed : { over, draft: draftOf(game.rules), player: game.start.player };
  const [opensAtFirst] = useState(form === typed);
  const [refused, setRefused] = useState<Draft>();
  const { draft, player } = form;
  const { rules, problem } = readDraft(draft);
  const engineSeat = engineSeatFor(game, player);
  const preset = presetOf(game.rules);

  const setDraft = (changed: Draft): void => setTyped({ ...form, draft: changed });
  const start = (event: Event): void => {
    event.preventDefault();
    if (!rules) return setRefused(draft);
    setTyped(undefined);
    onStart(restarted({ ...game, engineSeat }, rules, player));
  };
  return (
    <details class="card" open={opensAtFirst}>
      <summary>Rules: {preset ? PRESET_WORDS[preset].name : "your own"}</summary>
      <form class="stack" onSubmit={start}>
        <PresetChoice label="Preset" draft={draft} onChange={setDraft} />
        <RuleControls draft={draft} onChange={setDraft} />
        {!game.advice && (
          <Choice<Player>
            label="First move"
            value={player}
            options={[
              [0, "Player 0"],
              [1, "Player 1"],
            ]}
            onChange={(first) => setTyped({ ...form, player: first })}
          />
        )}
        {engineSeat !== null && (
          <p class="small muted">
            You will be player {opponent(engineSeat)}, and go {engineSeat === player ? "second" : "first"}.
          </p>
        )}
        <Problem message={refused === draft ? problem : undefined} />
        <button class="button primary">Start a game with these</button>
        <Button onClick={() => (rules ? onSetUp(rules) : setRefused(draft))}>Set up a board with these</Button>
      </form>
    </details>
  );
}
