import type { JSX } from "preact";
import { formatCount, plural } from "../../../src/common/format.js";
import { Diagram } from "../diagram/diagram.js";
import { Counts } from "./counts.js";
import { Entry, FIRST_SOURCE } from "./entry.js";
import "./formula.css";
import { MAX_DRAWN_NODES, MAX_NODES, MAX_SECONDS } from "./limits.js";
import { Order } from "./order.js";
import { useFormula } from "./use-formula.js";

export function Formula(): JSX.Element {
  const formula = useFormula(FIRST_SOURCE);
  const { shown, pending } = formula;
  return (
    <>
      <Entry formula={formula} />
      <div role="status" class="working">
        {pending && (
          <p class="card row small">
            <progress aria-label="Working" />
            {pending.sift ? "Sifting" : "Building"}, for up to {MAX_SECONDS} seconds and {formatCount(MAX_NODES)} nodes
            <button type="button" class="button" tabIndex={-1} onClick={formula.stop}>
              Give up
            </button>
          </p>
        )}
      </div>
      {shown && (
        <div class="results" aria-busy={!!pending}>
          <Counts shown={shown} />
          <section class="card stack drawn" aria-label="Diagram">
            {shown.analysis.nodes ? (
              <Diagram
                nodes={shown.analysis.nodes}
                names={shown.analysis.order.map((variable) => shown.analysis.names[variable])}
              />
            ) : (
              <div class="undrawn">
                <h2>Too large to draw</h2>
                <p>
                  The diagram has {plural(shown.analysis.size, "node")}, and a drawing can have {MAX_DRAWN_NODES}. The
                  count is still exact. Sifting may find a smaller diagram.
                </p>
              </div>
            )}
          </section>
          <Order key={shown.job.id} formula={formula} shown={shown} />
        </div>
      )}
    </>
  );
}
