import type { JSX } from "preact";
import { formatCount, plural } from "../../../src/common/format.js";
import { Diagram } from "../diagram/diagram.js";
import { Counts } from "./counts.js";
import { Entry, FIRST_SOURCE } from "./entry.js";
import "./formula.css";
import { MAX_DRAWN_NODES, MAX_NODES, MAX_SECONDS } from "./limits.js";
import { Order } from "./order.js";
import { type Shown, stop, useFormula } from "./store.js";

export function Formula({ isDragging }: { isDragging: boolean }): JSX.Element {
  const formula = useFormula(FIRST_SOURCE);
  const { shown, pending } = formula;
  return (
    <>
      <Entry formula={formula} isDragging={isDragging} />
      <div role="status" class="working">
        {pending && (
          <p class="card row small">
            <progress aria-label="Working" />
            {pending.sift ? "Sifting" : "Building"}, for up to {MAX_SECONDS} seconds and {formatCount(MAX_NODES)} nodes
            <button type="button" class="button" tabIndex={-1} onClick={stop}>
              Give up
            </button>
          </p>
        )}
      </div>
      {shown && (
        <div class="results" aria-busy={!!pending}>
          <Counts shown={shown} chosen={pending && "files" in pending.source ? pending.source.chosen : undefined} />
          <section class="card stack drawn" aria-label="Diagram">
            <DiagramOrReason analysis={shown.analysis} />
          </section>
          {!shown.analysis.isSplit && <Order key={shown.job.id} formula={formula} shown={shown} />}
        </div>
      )}
    </>
  );
}

function DiagramOrReason({ analysis }: Pick<Shown, "analysis">): JSX.Element {
  const { nodes, order, names, size, isSplit } = analysis;
  if (nodes) return <Diagram nodes={nodes} names={order.map((variable) => names[variable])} />;
  if (isSplit) {
    return (
      <div class="undrawn">
        <h2>Counted without a diagram</h2>
        <p>There is no single diagram: the formula was split into independent parts. The count is still exact.</p>
      </div>
    );
  }
  return (
    <div class="undrawn">
      <h2>Too large to draw</h2>
      <p>
        The diagram has {plural(size, "node")}, and a drawing can have {MAX_DRAWN_NODES}. The count is still exact.
        Sifting may find a smaller diagram.
      </p>
    </div>
  );
}
