import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type Nodes, TERMINALS } from "../../../src/bdd/runtime/internal.js";
import { plural } from "../../../src/common/format.js";
import { Scroller } from "../../common/components.js";
import { power, shortCount } from "../numbers.js";
import type { Branch, Counting } from "./counting.js";
import type { Layout, Point } from "./layout.worker.js";

export interface Walk {
  nodes: Nodes;
  /** The variables' names, by level. */
  names: string[];
  counting: Counting;
  /** Step 0 is the terminals, then comes one for each inner node, and the last is the edge into the root. */
  step: number;
}

const RADIUS = 18;
const SMALLEST_SCALE = 0.55;
const SMALLEST_SCALE_WITH_STUBS = 0.8;

/** No less than the average width of a sum's characters, in the widest of the usual system fonts. */
const SUM_CHARACTER_WIDTH = 10.5;

function sumLabel(count: bigint): string {
  return shortCount(count, 6).replaceAll(" ", "");
}

/** The room that the layout must leave to the right of each node. */
export function widestSum({ counts }: Counting): number {
  return SUM_CHARACTER_WIDTH * Math.max(...counts.map((count) => sumLabel(count).length));
}

export function Drawing({ nodes, names, counting, step, layout }: Walk & { layout: Layout }): JSX.Element {
  const { width, height, rows, places, edges, stubs } = layout;
  const { sequence, counts, entry } = counting;
  const current: number | undefined = sequence[step - 1];
  const branches = branchesAt(counting, step);
  const isSkipped = (level: number): boolean =>
    branches.some(({ firstSkipped, skipped }) => level >= firstSkipped && level < firstSkipped + skipped);

  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => reveal(frame.current, current ?? nodes.root), [step, layout]);

  const drawNode = ([node, [x, y]]: [number, Point]): JSX.Element => {
    const number = sequence.indexOf(node) + 1;
    const childRole = branches.some(({ child }) => child === node) ? "used" : "";
    const role = node === current ? "current" : childRole;
    return (
      <g class={`node ${role}`} data-node={node} transform={`translate(${x} ${y})`}>
        {node < TERMINALS ? (
          <rect x={-RADIUS} y={-RADIUS} width={2 * RADIUS} height={2 * RADIUS} rx="5" />
        ) : (
          <circle r={RADIUS} />
        )}
        <text>{node < TERMINALS ? node : `#${number}`}</text>
        {node >= TERMINALS && number <= step && (
          <text class="sum" x={RADIUS - 1} y={-RADIUS + 1}>
            {sumLabel(counts[node])}
          </text>
        )}
      </g>
    );
  };
  const factor = ({ skipped }: Branch, [x, y]: Point): JSX.Element | false =>
    skipped > 0 && (
      <text class="factor" x={x} y={y}>
        ×{skipped < 10 ? 2 ** skipped : power(2, skipped)}
      </text>
    );
  const [rootX, rootY] = places.get(nodes.root) as Point;

  return (
    <Scroller label="The drawing" maxHeight="max(20rem, 62vh)">
      <div ref={frame} class="drawing">
        <div class="levels" aria-hidden="true">
          {rows.map(({ level, y }) => (
            <span
              class={isSkipped(level) ? "mono skipped" : "mono"}
              title={names[level]}
              style={{ top: `${(100 * y) / height}%` }}
            >
              {names[level]}
            </span>
          ))}
          <span class="mono measure">
            {rows.reduce((longest, { level }) => (names[level]?.length > longest.length ? names[level] : longest), "")}
          </span>
        </div>
        <svg
          role="img"
          aria-label={`A diagram of ${plural(sequence.length, "node")}. The table of nodes below says the same.`}
          viewBox={`0 0 ${width} ${height}`}
          style={{
            minWidth: (stubs.length > 0 ? SMALLEST_SCALE_WITH_STUBS : SMALLEST_SCALE) * width,
            maxHeight: height,
          }}
        >
          {rows.slice(0, -1).map(({ y }) => (
            <line class="level" x1="-2000" x2={width + 2000} y1={y} y2={y} />
          ))}
          {edges.map(({ node, value, curve: [start, ...rest] }) => (
            <path
              class={`edge ${value ? "high" : "low"} ${node === current ? "current" : ""}`}
              d={`M${start.join()}C${rest.join(" ")}`}
            />
          ))}
          {step > sequence.length && <path class="edge current" d={`M${rootX} 0V${rootY - RADIUS}`} />}
          {stubs.map(({ terminal, at: [x, y] }) => (
            <g class="stub" transform={`translate(${x} ${y})`}>
              <rect x="-7" y="-7" width="14" height="14" rx="3" />
              <text>{terminal}</text>
            </g>
          ))}
          {[...places].map(drawNode)}
          {edges.map(
            ({ node, value, curve }) =>
              node === current &&
              factor(
                branches[value],
                stubs.length > 0 && branches[value].child < TERMINALS ? besideStub(curve[3], value) : middleOf(curve),
              ),
          )}
          {step > sequence.length && factor(entry, [rootX, (rootY - RADIUS) / 2])}
        </svg>
      </div>
    </Scroller>
  );
}

/** The branches whose counts this step uses. */
function branchesAt({ sequence, branches, entry }: Counting, step: number): Branch[] {
  if (step === 0) return [];
  return step > sequence.length ? [entry] : branches[sequence[step - 1]];
}

function besideStub([x, y]: Point, value: number): Point {
  return [value ? x + 26 : x - 26, y];
}

function middleOf(curve: Point[]): Point {
  const pieces = (curve.length - 1) / 3;
  const [a, b, c, d] = curve.slice(3 * Math.floor(pieces / 2));
  return pieces % 2 === 0 ? a : ([0, 1].map((axis) => (a[axis] + 3 * b[axis] + 3 * c[axis] + d[axis]) / 8) as Point);
}

/** Scrolls the frame alone: `scrollIntoView` would also move the page, and the buttons from under the pointer. */
function reveal(drawing: HTMLElement | null, node: number): void {
  const frame = drawing?.parentElement;
  const inner = drawing?.querySelector(`[data-node="${node}"]`)?.getBoundingClientRect();
  if (!frame || !inner) return;
  const outer = frame.getBoundingClientRect();
  frame.scrollBy(inner.x - outer.x - 0.55 * outer.width, inner.y - outer.y - 0.3 * outer.height);
}
