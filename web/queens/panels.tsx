import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import * as z from "zod/mini";
import type { Player } from "../../src/board/index.js";
import { type BoardCommand, formatCell } from "../../src/board/internal.js";
import { InputError, quote } from "../../src/common/errors.js";
import { messageOf } from "../common/hooks.js";
import { useStoredState } from "../common/stored-state.js";
import { Button, Field, Scroller } from "../common/components.js";

/** One of the board's two orders. */
export function Order(props: { title: string; players: Player[]; marked: number | undefined }): JSX.Element {
  const { title, players, marked } = props;
  const list = useRef<HTMLOListElement>(null);
  // Only the list scrolls: scrollIntoView would take the page along.
  useEffect(() => {
    const item = list.current?.querySelector<HTMLElement>("[aria-current]");
    const box = list.current?.parentElement;
    if (item && box) box.scrollTop = item.offsetTop - box.clientHeight / 2;
  }, [players, marked]);
  return (
    <section class="stack order">
      <h2>{title}</h2>
      <Scroller label={title} maxHeight="17.5rem">
        <ol ref={list}>
          {players.map(({ id, x, y }) => (
            <li key={id} aria-current={id === marked || undefined}>
              <b>{id}</b> <span>{formatCell(x, y)}</span>
            </li>
          ))}
        </ol>
        {players.length === 0 && <p class="muted">No players</p>}
      </Scroller>
    </section>
  );
}

const LABELS = { id: "ID", x: "x", y: "y" };
const Typed = z.object({ id: z.string(), x: z.string(), y: z.string() });
type Name = keyof typeof LABELS;

interface FormProps {
  onCommand: (command: BoardCommand) => void;
  onMistake: (message: string) => void;
}

export function CommandForm({ onCommand, onMistake }: FormProps): JSX.Element {
  const [typed, setTyped] = useStoredState("queens form", { id: "9", x: "1", y: "1" }, Typed);

  /** Whether the number is in range is for the board to say. */
  function read(name: Name): number {
    const text = typed[name].normalize("NFKC").trim();
    if (/^[+-]?\d+$/.test(text)) return Number(text);
    throw new InputError(`give a whole number for ${LABELS[name]}${text && `, not ${quote(text)}`}`);
  }

  function send(name: "insert" | "move" | "find" | "remove"): void {
    try {
      const id = read("id");
      onCommand(name === "find" || name === "remove" ? { name, id } : { name, id, x: read("x"), y: read("y") });
    } catch (error) {
      onMistake(messageOf(error));
    }
  }

  return (
    <form
      class="card stack"
      aria-label="Commands"
      onSubmit={(event) => {
        event.preventDefault();
        send("insert");
      }}
    >
      <div class="fields">
        {(["id", "x", "y"] as const).map((name) => (
          <Field label={LABELS[name]}>
            <input
              inputMode="numeric"
              autocomplete="off"
              value={typed[name]}
              onInput={({ currentTarget }) => setTyped({ ...typed, [name]: currentTarget.value })}
            />
          </Field>
        ))}
      </div>
      <div class="row commands">
        <button class="button primary">Insert</button>
        <Button onClick={() => send("move")}>Move</Button>
        <Button onClick={() => send("find")}>Find</Button>
        <Button onClick={() => send("remove")}>Remove</Button>
      </div>
    </form>
  );
}
