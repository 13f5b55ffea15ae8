import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Nodes } from "../../../src/bdd/runtime/internal.js";
import { WorkerClient } from "../../common/worker-client.js";
import { useTask } from "../../common/hooks.js";
import { Problem, Stepper } from "../../common/components.js";
import { countInSteps } from "./counting.js";
import "./diagram.css";
import { Drawing, widestSum } from "./drawing.js";
import type { Layout, LayoutApi } from "./layout.worker.js";
import { NodeTable, Working } from "./working.js";

const MAX_LAYOUT_SECONDS = 30;
const background = new WorkerClient<LayoutApi>("layout");

async function layOut(nodes: Nodes, sumWidth: number, signal: AbortSignal): Promise<Layout> {
  const late = new AbortController();
  const reason = new Error(`the drawing was not laid out within ${MAX_LAYOUT_SECONDS} seconds`);
  const timer = setTimeout(() => late.abort(reason), 1000 * MAX_LAYOUT_SECONDS);
  signal.addEventListener("abort", () => late.abort());
  return background.run((worker) => worker.layOut(nodes, sumWidth), late.signal).finally(() => clearTimeout(timer));
}

/** A diagram, and a walk through its counting. `names` are by level. */
export function Diagram({ nodes, names }: { nodes: Nodes; names: string[] }): JSX.Element {
  const counting = useMemo(() => countInSteps(nodes), [nodes]);
  const [reached, setReached] = useState({ nodes, step: 0 });
  const step = reached.nodes === nodes ? reached.step : 0;
  const last = counting.sequence.length + 1;
  const walk = { nodes, names, counting, step };
  const table = useMemo(() => <NodeTable {...walk} />, [nodes]);

  // The drawing before stays until the next is ready, so that the page does not jump at each move.
  const { value: layout, problem } = useTask((signal) => layOut(nodes, widestSum(counting), signal), [nodes]);
  const drawing = useRef(<p class="muted undrawn">Laying out the diagram…</p>);
  if (layout) drawing.current = <Drawing {...walk} layout={layout} />;

  return (
    <>
      <div class="row spread">
        <h2>Count it node by node</h2>
        <div class="row" role="group" aria-label="Counting">
          <span class="small muted">
            Step {step} of {last}
          </span>
          <Stepper noun="step" at={step} last={last} onChange={(to) => setReached({ nodes, step: to })} />
        </div>
      </div>
      <div class="arithmetic" role="status">
        <Working {...walk} />
      </div>
      <Problem message={problem} />
      <div class="picture" aria-busy={!layout && !problem}>
        {!problem && drawing.current}
      </div>
      <p class="small muted">
        Follow the dashed edge if a row's variable is 0, and the solid edge if it is 1. A square is the answer.
      </p>
      {table}
    </>
  );
}
