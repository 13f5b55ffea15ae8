import type { ComponentChildren, JSX } from "preact";
import type { TextDrawing } from "../../../src/games/internal.js";
import { Scroller } from "../../common/components.js";
import type { BoardProps } from "./board-props.js";

export function TextBoard({ drawing: { lines }, before }: BoardProps<TextDrawing>): JSX.Element {
  const longest = Math.max(...lines.map((line) => line.length));
  return (
    <Scroller label="Board">
      <pre
        class={lines.length === 1 ? "text-board one-line" : "text-board"}
        style={{ "--rows": lines.length, "--columns": longest }}
      >
        {lines.map((line, index) => [index > 0 && "\n", before ? markChange(line, before.lines[index] ?? "") : line])}
      </pre>
    </Scroller>
  );
}

/** Marks from the first character that differs to the last. */
function markChange(line: string, before: string): ComponentChildren {
  const now = charactersOf(line);
  const old = charactersOf(before);
  const start = now.findIndex((character, index) => character !== old[index]);
  if (start < 0) return line;
  const shift = old.length - now.length;
  const last = now.findLastIndex((character, index) => character !== old[index + shift]);
  const end = Math.max(start, last) + 1;
  return [now.slice(0, start).join(""), <mark>{now.slice(start, end).join("")}</mark>, now.slice(end).join("")];
}

/** An accent stays with its letter. */
function charactersOf(line: string): string[] {
  return line.match(/\P{M}\p{M}*|\p{M}+/gu) ?? [];
}
