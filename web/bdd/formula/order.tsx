import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatCount, plural } from "../../../src/common/format.js";
import { Button, Icon, Problem, Stepper } from "../../common/components.js";
import { type FormulaState, reorder, type Shown } from "./store.js";

const PAGE_SIZE = 20;

interface Drag {
  from: number;
  to: number;
  startY: number;
  offset: number;
}

/** The variables from the top level down, a page at a time. */
export function Order({ formula, shown }: { formula: FormulaState; shown: Shown }): JSX.Element {
  const { pending, problem } = formula;
  const { names, widths, order: settled } = shown.analysis;
  const isLocked = !!pending && (pending.id !== shown.job.id || !!pending.sift);
  const order = (!isLocked && pending?.order) || settled;
  const [page, setPage] = useState(0);
  const [drag, setDrag] = useState<Drag>();
  const first = page * PAGE_SIZE;
  const last = order.length - 1;
  const listed = order.slice(first, first + PAGE_SIZE);
  const widest = widths.reduce((a, b) => Math.max(a, b), 1);

  // A row that moves is taken out of the page and put back, which drops its focus.
  const list = useRef<HTMLOListElement>(null);
  const focusSelector = useRef<string | undefined>(undefined);
  useLayoutEffect(() => {
    if (focusSelector.current) list.current?.querySelector<HTMLElement>(focusSelector.current)?.focus();
    focusSelector.current = undefined;
  });

  const move = (from: number, to: number): void => {
    if (isLocked || to === from || to < 0 || to > last) return;
    focusSelector.current = `[data-variable="${order[from]}"] button:${to < from ? "first" : "last"}-of-type`;
    setPage(Math.floor(to / PAGE_SIZE));
    const moved = order.toSpliced(from, 1).toSpliced(to, 0, order[from]);
    reorder(`Moved ${names[order[from]]} to level ${formatCount(to + 1)}`, { order: moved });
  };
  const onKey = (event: KeyboardEvent, level: number): void => {
    const to = { ArrowUp: level - 1, ArrowDown: level + 1, Home: 0, End: last }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    move(level, to);
  };
  const dragTo = ({ from, startY }: Drag, y: number): Drag => {
    const height = (list.current?.offsetHeight ?? 1) / listed.length;
    const rows = Math.max(first - from, Math.min(first + listed.length - 1 - from, (y - startY) / height));
    return { from, startY, to: from + Math.round(rows), offset: rows };
  };

  const row = (variable: number, level: number): JSX.Element => {
    const width = widths[order === settled ? level : settled.indexOf(variable)];
    return (
      <li
        key={variable}
        data-variable={variable}
        class={drag?.from === level ? "dragged" : undefined}
        style={{ translate: drag ? `0 ${100 * rowsShifted(drag, level)}%` : "none" }}
        onKeyDown={(event) => onKey(event, level)}
      >
        <span
          class="grip"
          title={names[variable]}
          onPointerDown={(event) => {
            if (isLocked || event.button !== 0) return;
            event.currentTarget.setPointerCapture(event.pointerId);
            setDrag({ from: level, to: level, startY: event.pageY, offset: 0 });
          }}
          onPointerMove={(event) => drag && setDrag(dragTo(drag, event.pageY))}
          onPointerUp={(event) => drag && move(level, dragTo(drag, event.pageY).to)}
          onLostPointerCapture={() => setDrag(undefined)}
        >
          <Icon path="M6 3v0M10 3v0M6 8v0M10 8v0M6 13v0M10 13v0" />
          <span class="mono name">{names[variable]}</span>
        </span>
        <span class="width small" style={{ "--share": `${(100 * width) / widest}%` }}>
          {formatCount(width)}
          <span class="visually-hidden"> on its level</span>
        </span>
        <Button
          label={`Move ${names[variable]} up`}
          disabled={isLocked || level === 0}
          onClick={() => move(level, level - 1)}
        >
          <Icon path="m3 10 5-5 5 5" />
        </Button>
        <Button
          label={`Move ${names[variable]} down`}
          disabled={isLocked || level === last}
          onClick={() => move(level, level + 1)}
        >
          <Icon path="m3 6 5 5 5-5" />
        </Button>
      </li>
    );
  };

  return (
    <section class="card stack order" aria-label="Variable order">
      <div class="row spread">
        <h2>Variable order</h2>
        <Button primary disabled={!!pending || last < 1} onClick={() => reorder("Sifted", { sift: true })}>
          Sift
        </Button>
      </div>
      <Size shown={shown} />
      <Problem message={problem?.ofOrder ? problem.message : undefined} />
      <ol ref={list}>{listed.map((variable, i) => row(variable, first + i))}</ol>
      {order.length > PAGE_SIZE && (
        <div class="stack pages" role="group" aria-label="Pages of variables">
          <p class="small muted">
            Levels {formatCount(first + 1)} to {formatCount(first + listed.length)} of {formatCount(order.length)}
          </p>
          <Stepper noun="page" at={page} last={Math.floor(last / PAGE_SIZE)} onChange={setPage} />
        </div>
      )}
      <p class="small muted">
        Drag a variable, or use its arrows. A bar shows the nodes on its level. Sifting looks for a smaller diagram.
      </p>
    </section>
  );
}

/** How far a row stands from its place during a drag. */
function rowsShifted({ from, to, offset }: Drag, level: number): number {
  if (level === from) return offset;
  return level >= Math.min(from, to) && level <= Math.max(from, to) ? Math.sign(from - to) : 0;
}

function badgeClass(growth: number): string {
  if (growth === 0) return "";
  return growth < 0 ? "good" : "bad";
}

function Size({ shown: { job, analysis, change } }: { shown: Shown }): JSX.Element {
  const { size } = analysis;
  const growth = change ? size - change.before : 0;
  return (
    <div class="size" role="status">
      <p class="row">
        <strong>
          {change && `${formatCount(change.before)} → `}
          {plural(size, "node")}
        </strong>{" "}
        {change && (
          <span class={`badge ${badgeClass(growth)}`}>
            {growth === 0 ? "no change" : `${formatCount(Math.abs(growth))} ${growth < 0 ? "fewer" : "more"}`}
          </span>
        )}
      </p>
      <p class="small muted name">
        {change?.what ?? (job.order ? "In the order from before the reload" : "In the starting order")}
      </p>
    </div>
  );
}
