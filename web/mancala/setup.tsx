/** The page on which a player copies a real board, pit by pit, as they see it from their seat. */
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import * as z from "zod/mini";
import { quote } from "../../src/common/errors.js";
import { plural } from "../../src/common/format.js";
import {
  type Board,
  BOWL_LETTERS,
  checkPlayable,
  formatBoard,
  type GameState,
  opponent,
  parseBoard,
  type Player,
  type Position,
  PRESETS,
  type Rules,
  startPosition,
  sum,
} from "../../src/mancala/internal.js";
import { Button, Field, Heading, Problem } from "../common/components.js";
import { messageOf } from "../common/hooks.js";
import { type Look, MancalaBoard } from "./board/board.js";
import type { Pit } from "./board/trail.js";
import { type Game, newGame, withMoves, YOU } from "./game.js";
import { MoverChoice } from "./opponent-settings.js";
import { type Draft, DRAFT_SCHEMA, draftOf, PresetChoice, readDraft, RuleControls } from "./rule-settings.js";
import { addressOf, readAddress } from "./use-linked-game.js";

/** What was typed in each pit, in the order of the list notation: the two stores, the far row, then the near row. */
type Cells = string[];

export interface Setup {
  rules: Draft;
  /** By the number of bowls in a row, so that a look at other rules loses nothing that was typed. */
  boards: Record<string, Cells | undefined>;
  player: Player;
  /** Text in the list notation, until the board is changed in another way. */
  notation?: string;
}

export const SETUP_SCHEMA = z.object({
  rules: DRAFT_SCHEMA,
  boards: z.record(z.string(), z.array(z.string())),
  player: z.literal([0, 1]),
  notation: z.optional(z.string()),
});

/** Without a state, the rules' own start with the user to move. */
export function setupOf(rules: Rules, state?: GameState): Setup {
  const boards = state ? { [rules.bowls]: cellsOf(state.board) } : {};
  return { rules: draftOf(rules), boards, player: state?.player ?? YOU };
}

function cellsOf(board: Board): Cells {
  return board.flat(2).map(String);
}

/** A blank is an empty pit. */
function isCount(cell: string): boolean {
  return /^\d{0,9}$/.test(cell);
}

function boardOf(cells: Cells): Board {
  const [store0, store1, ...bowls] = cells.map((cell) => (isCount(cell) ? Number(cell) : 0));
  return [store0, store1, [bowls.slice(0, bowls.length / 2), bowls.slice(bowls.length / 2)]];
}

/** With `bowls`, a board of another size is a problem too. */
function readNotation(text: string, bowls?: number): { board?: Board; problem?: string } {
  try {
    const board = parseBoard(text);
    const size = board[2][0].length;
    return size === (bowls ?? size)
      ? { board }
      : { problem: `the board has ${size} bowls a row, but the rules have ${bowls}` };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

/** A pit's place among the cells, and its name for someone who knows no letters. */
function placeOf(pit: Pit, bowls: number): { index: number; name: string } {
  const owner = Number(pit[0]);
  const whose = owner === YOU ? "Your" : "Opponent's";
  if (pit.endsWith("store")) return { index: owner, name: `${whose} store` };
  const bowl = BOWL_LETTERS.indexOf(pit[1]);
  const fromLeft = owner === YOU ? bowls - 1 - bowl : bowl;
  return { index: 2 + owner * bowls + fromLeft, name: `${whose} bowl ${fromLeft + 1} from the left` };
}

function totalOf(board: Board, { bowls, stones }: Rules): string {
  const [total, full] = [sum(board.flat(2)), 2 * bowls * stones];
  const counted = `${plural(total, "stone")} in all`;
  if (total === full) return `${counted}, a full set.`;
  return `${counted}: ${Math.abs(total - full)} ${total < full ? "fewer" : "more"} than a full set of ${full}.`;
}

/** Space and Enter go on to the next pit, so that a row can be typed straight through. */
function goToNextField(event: KeyboardEvent): void {
  if (event.key !== " " && event.key !== "Enter") return;
  event.preventDefault();
  const fields = [...document.querySelectorAll<HTMLElement>(".setup :is(.pit input, .button.primary)")];
  fields[fields.indexOf(event.target as HTMLElement) + 1].focus();
}

interface SetupPageProps {
  setup: Setup;
  /** Undefined once the board has become a game. */
  onChange: (setup: Setup | undefined) => void;
}

export function SetupPage({ setup, onChange }: SetupPageProps): JSX.Element {
  const [previousGame] = useState(() => readAddress().game ?? newGame());
  const [refusal, setRefusal] = useState<{ board: string; message: string }>();
  const read = readDraft(setup.rules);
  // While a setting is half typed, the board stays as it was.
  const lastRules = useRef(PRESETS.kalah);
  const rules = (lastRules.current = read.rules ?? lastRules.current);
  const { bowls } = rules;
  const cells = setup.boards[bowls] ?? cellsOf(startPosition(rules).board);
  const board = boardOf(cells);
  const setCells = (changed: Cells): void =>
    onChange({ ...setup, notation: undefined, boards: { ...setup.boards, [bowls]: changed } });
  const setRules = (changed: Draft): void => onChange({ ...setup, rules: changed });
  // What is pasted goes onto the picture, where it can be checked. A board of another size waits for its rules.
  const setNotation = (notation: string): void => {
    const pasted = readNotation(notation).board;
    onChange({
      ...setup,
      notation,
      boards: { ...setup.boards, ...(pasted && { [pasted[2][0].length]: cellsOf(pasted) }) },
    });
  };

  const page = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    page.current?.focus({ preventScroll: true });
  }, []);

  const wrongCell = cells.find((cell) => !isCount(cell));
  const mistake =
    read.problem ??
    (wrongCell && `${quote(wrongCell)} is not a number of stones`) ??
    (setup.notation ? readNotation(setup.notation, bowls).problem : undefined);
  const start = (players: Pick<Game, "engineSeat" | "advice">): void => {
    const position: Position = { board, player: setup.player, quietMoves: 0 };
    try {
      checkPlayable(rules, position);
    } catch (error) {
      return setRefusal({ board: formatBoard(board), message: messageOf(error) });
    }
    location.href = addressOf(withMoves({ ...previousGame, ...players, rules, start: position }, []));
    onChange(undefined);
    scrollTo(0, 0);
  };

  const lookOf = (pit: Pit): Look => {
    const { index, name } = placeOf(pit, bowls);
    const field = (
      <input
        aria-label={name}
        aria-invalid={!isCount(cells[index])}
        inputMode="numeric"
        enterKeyHint="next"
        autoComplete="off"
        placeholder="0"
        value={cells[index]}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onClick={({ currentTarget }) => currentTarget.select()}
        onKeyDown={goToNextField}
        onInput={({ currentTarget }) => setCells(cells.with(index, currentTarget.value.trim()))}
      />
    );
    return { field };
  };
  return (
    <div class="mancala setup stack" ref={page} tabIndex={-1}>
      <Heading title="Set up your board">
        Copy it as you see it from your seat: your row is nearest, and your store is on your right. Pick a bowl or a
        store, and type how many stones it has.
      </Heading>
      <div class="with-panel">
        <div class="stack">
          <MancalaBoard board={board} names={["Opponent", "You"]} toMove={setup.player} near={YOU} lookOf={lookOf} />
          <div class="row spread">
            <p role="status">
              <strong>{totalOf(board, rules)}</strong>
            </p>
            <div class="row">
              <Button onClick={() => setCells(cells.map(() => ""))}>Empty the board</Button>
              <Button onClick={() => setCells(cellsOf(startPosition(rules).board))}>Starting position</Button>
            </div>
          </div>
        </div>
        <div class="stack">
          <section class="card stack">
            <MoverChoice
              label="Who moves next"
              value={setup.player}
              onChange={(player) => onChange({ ...setup, player })}
            />
            <PresetChoice label="Game" draft={setup.rules} onChange={setRules} />
            <Problem message={mistake ?? (refusal?.board === formatBoard(board) ? refusal.message : undefined)} />
            <Button primary disabled={!!mistake} onClick={() => start({ engineSeat: null, advice: true })}>
              Get advice
            </Button>
            <Button disabled={!!mistake} onClick={() => start({ engineSeat: opponent(YOU), advice: false })}>
              Play it against the engine
            </Button>
            <a class="button" href={addressOf(previousGame)}>
              Cancel
            </a>
          </section>
          <details class="card">
            <summary>Other rules or sizes</summary>
            <div class="stack">
              <RuleControls draft={setup.rules} onChange={setRules} />
            </div>
          </details>
          <details class="card">
            <summary>For programmers</summary>
            <div class="stack">
              <Field label="The board in the list notation">
                <input
                  class="mono"
                  value={setup.notation ?? formatBoard(board)}
                  onInput={(event) => setNotation(event.currentTarget.value)}
                />
              </Field>
              <p class="small muted">
                The left store, the right store, the top row and the bottom row, all from left to right. You are player{" "}
                {YOU}.
              </p>
            </div>
          </details>
        </div>
      </div>
    </div>
  );
}
