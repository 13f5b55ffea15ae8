import type { RefObject } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Player } from "../../src/board/index.js";
import { type Cell, sameCell } from "./layout.js";

/** A press that moves fewer pixels is a click. */
const MIN_DRAG_PIXELS = 6;

interface Drag {
  player: Player;
  /** In pixels, from where it was picked up. */
  dx: number;
  dy: number;
  /** It may be off the board. */
  over: Cell;
}

interface Dragging {
  drag: Drag | undefined;
  press: (event: PointerEvent, player: Player | undefined) => void;
  follow: (event: PointerEvent) => void;
  release: (event: PointerEvent) => void;
  cancel: () => void;
  /** True for the click that a browser sends after a drag, which should be ignored. */
  endsDrag: (click: MouseEvent) => boolean;
}

export function useDrag(
  grid: RefObject<HTMLElement | null>,
  size: number,
  onDrop: (player: Player, cell: Cell) => void,
): Dragging {
  const [drag, setDrag] = useState<Drag>();
  const held = useRef<{ player: Player; from: PointerEvent } | undefined>(undefined);
  const moved = useRef(false);

  function dragAt(event: PointerEvent): Drag | undefined {
    if (!grid.current || held.current?.from.pointerId !== event.pointerId) return undefined;
    const { player, from } = held.current;
    const dx = event.pageX - from.pageX;
    const dy = event.pageY - from.pageY;
    moved.current ||= Math.hypot(dx, dy) >= MIN_DRAG_PIXELS;
    const { left, bottom, width } = grid.current.getBoundingClientRect();
    const coordinate = (pixels: number): number => Math.floor((pixels / width) * size) + 1;
    const over = { x: coordinate(event.clientX - left), y: coordinate(bottom - event.clientY) };
    return moved.current ? { player, dx, dy, over } : undefined;
  }

  function cancel(): void {
    held.current = undefined;
    setDrag(undefined);
  }

  return {
    drag,
    cancel,
    press(event, player) {
      if (!event.isPrimary || event.button !== 0) return;
      moved.current = false;
      held.current = player && { player, from: event };
      if (player) (event.currentTarget as Element).setPointerCapture(event.pointerId);
    },
    follow(event) {
      if (event.isPrimary) setDrag(dragAt(event));
    },
    release(event) {
      if (!event.isPrimary) return;
      const dropped = dragAt(event);
      cancel();
      if (dropped && sameCell(dropped.player, dropped.over)) moved.current = false;
      else if (dropped) onDrop(dropped.player, dropped.over);
    },
    endsDrag: (click) => moved.current && click.detail > 0,
  };
}
