import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Player } from "../../src/board/index.js";
import { formatCell } from "../../src/board/internal.js";
import { type Cell, destinations, type Layout, rowsOf, sameCell } from "./layout.js";
import { useDrag } from "./use-drag.js";

interface GridProps {
  layout: Layout;
  chosen: Player | undefined;
  /** Where a move or an insert was just refused. */
  refused: Cell | undefined;
  onPress: (cell: Cell, player: Player | undefined) => void;
  onMove: (player: Player, cell: Cell) => void;
  onRemove: (player: Player) => void;
}

const STEPS: Partial<Record<string, [dx: number, dy: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
  PageUp: [0, Infinity],
  PageDown: [0, -Infinity],
};

function Queen({ id, shift }: { id: number; shift?: string }): JSX.Element {
  const text = id > 9999 ? "…" : String(id);
  return (
    <svg class={shift ? "queen lifted" : "queen"} style={{ translate: shift }} viewBox="0 0 40 40" aria-hidden="true">
      <path d="M9 34 4 11l9 7 7-13 7 13 9-7-5 23z" />
      <circle cx="4.5" cy="10" r="2.5" />
      <circle cx="20" cy="4.5" r="2.5" />
      <circle cx="35.5" cy="10" r="2.5" />
      <text x="20" y="31" font-size={text.length > 2 ? 9 : 15}>
        {text}
      </text>
    </svg>
  );
}

export function Grid({ layout, chosen, refused, onPress, onMove, onRemove }: GridProps): JSX.Element {
  const { size, byID } = layout;
  const grid = useRef<HTMLDivElement>(null);
  const { drag, press, follow, release, cancel, endsDrag } = useDrag(grid, size, onMove);
  const active = drag?.player ?? chosen;
  const open = useMemo(() => (active ? destinations(layout, active) : []), [layout, active]);
  const [focused, setFocused] = useState<Cell>(byID[0] ?? { x: 1, y: 1 });
  const clamp = (value: number): number => Math.max(1, Math.min(size, value));
  const tabStop = { x: clamp(focused.x), y: clamp(focused.y) };

  function onKey(event: KeyboardEvent, { x, y }: Cell, player: Player | undefined): void {
    if (event.key === "Escape") cancel();
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const step = STEPS[event.key];
    const toRemove = event.key === "Delete" || event.key === "Backspace" ? (player ?? chosen) : undefined;
    if (step || toRemove) event.preventDefault();
    if (toRemove) onRemove(toRemove);
    if (step)
      grid.current?.querySelector<HTMLElement>(`[data-cell="${clamp(x + step[0])},${clamp(y + step[1])}"]`)?.focus();
  }

  function square(cell: Cell): JSX.Element {
    const player = byID.find((candidate) => sameCell(candidate, cell));
    const isOpen = open.some((candidate) => sameCell(candidate, cell));
    const states = {
      dark: (cell.x + cell.y) % 2 === 0,
      open: isOpen,
      chosen: sameCell(cell, active),
      over: sameCell(cell, drag?.over),
      refused: !drag && sameCell(cell, refused),
    };
    const content = player ? `player ${player.id}` : isOpen ? "empty, within reach" : "empty";
    return (
      <div role="gridcell" key={cell.x}>
        <button
          type="button"
          class={Object.entries(states)
            .flatMap(([name, holds]) => (holds ? [name] : []))
            .join(" ")}
          data-cell={`${cell.x},${cell.y}`}
          aria-label={`${formatCell(cell.x, cell.y)}, ${content}`}
          aria-pressed={player && player === chosen}
          tabIndex={sameCell(cell, tabStop) ? 0 : -1}
          onFocus={() => setFocused(cell)}
          onKeyDown={(event) => onKey(event, cell, player)}
          onPointerDown={(event) => press(event, player)}
          onClick={(event) => endsDrag(event) || onPress(cell, player)}
        >
          {player && <Queen id={player.id} shift={drag?.player === player ? `${drag.dx}px ${drag.dy}px` : undefined} />}
        </button>
      </div>
    );
  }

  const rows = rowsOf(size);
  return (
    <div class="frame">
      <div class="axis y" aria-hidden="true">
        {rows.map(([{ y }]) => (
          <span>{y}</span>
        ))}
      </div>
      <div
        ref={grid}
        role="grid"
        aria-label="Board; x runs across and y up"
        aria-describedby="queens-keys"
        onPointerMove={follow}
        onPointerUp={release}
        onPointerCancel={cancel}
      >
        {rows.map((row) => (
          <div role="row" key={row[0].y}>
            {row.map(square)}
          </div>
        ))}
      </div>
      <div class="axis x" aria-hidden="true">
        {rows[0].map(({ x }) => (
          <span>{x}</span>
        ))}
      </div>
    </div>
  );
}
