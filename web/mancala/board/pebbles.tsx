import type { JSX } from "preact";

/** Successive pebbles turn by this much, as a sunflower's seeds do, so adding one moves none. */
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const SHADES = 5;

interface PebblesProps {
  count: number;
  /** Gives each pit a different arrangement of pebbles. */
  seed: number;
  /** A store's heap, which is long where a bowl's is round. */
  long?: boolean;
}

/** Decoration only: it draws no more pebbles than fit, and the number beside it gives the count. */
export function Pebbles({ count, seed, long }: PebblesProps): JSX.Element {
  const [room, stretch] = long ? [60, 2.9] : [20, 1];
  const spread = long ? 4.2 : 8;
  const pebbles = Array.from({ length: Math.min(count, room) }, (_, i) => {
    const [distance, angle] = [spread * Math.sqrt(i + 0.4), seed + i * GOLDEN_ANGLE];
    const [x, y] = [distance * Math.cos(angle), stretch * distance * Math.sin(angle)];
    return (
      <ellipse
        key={i}
        cx={x}
        cy={y}
        rx="9"
        ry="7.6"
        transform={`rotate(${i * 67} ${x} ${y})`}
        class={`shade-${(i * 3 + seed) % SHADES}`}
      />
    );
  });
  return (
    <svg class="pebbles" viewBox={long ? "-46 -112 92 224" : "-46 -46 92 92"} aria-hidden="true">
      {pebbles}
    </svg>
  );
}
