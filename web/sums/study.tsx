import { proxy } from "comlink";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import * as z from "zod/mini";
import { formatCount, formatSeconds } from "../../src/common/format.js";
import { STUDY_BLOCK, STUDY_SIZES } from "../../src/maxsum/defaults.js";
import { ALGORITHMS } from "../../src/maxsum/internal.js";
import { WorkerClient } from "../common/worker-client.js";
import { useStateAcrossViews, useTask } from "../common/hooks.js";
import { useStoredState } from "../common/stored-state.js";
import { Button, Choice, Problem } from "../common/components.js";
import { Figure } from "./figures.js";
import type { Study, SumsApi } from "./sums.worker.js";
import { formatUnits } from "./words.js";

/** Apart from the reader's worker, so that numbers can be read while the study runs. */
const background = new WorkerClient<SumsApi>("sums");

const SIZES = [...STUDY_SIZES, 2048];
const LARGEST = SIZES.filter((n) => n >= 128).map((n) => [n, formatCount(n)] as const);

const StoredStudy = z.object({
  runs: z.array(
    z.object({
      algorithm: z.enum(ALGORITHMS.map(({ name }) => name)),
      n: z.number(),
      result: z.number(),
      additions: z.number(),
      seconds: z.number(),
    }),
  ),
  tick: z.number(),
});

export function GrowthStudy(): JSX.Element {
  const [largest, setLargest] = useStoredState(
    "sums largest",
    Math.max(...STUDY_SIZES),
    z.literal(LARGEST.map(([n]) => n)),
  );
  const [study, setStudy] = useStoredState<Study | undefined>("sums study", undefined, StoredStudy);
  // Leaving this view cancels the study. The sizes are kept, so that it restarts when the user comes back.
  const [sizes, setSizes] = useStateAcrossViews<number[] | undefined>("sums sizes", () => undefined);
  const [done, setDone] = useState(0);
  const [note, setNote] = useState("");

  const task = useTask(
    (signal) => {
      if (!sizes) return undefined;
      const onProgress = proxy((part: number) => void (signal.aborted || setDone(part)));
      return background
        .run((api) => api.study(sizes, onProgress), signal)
        .then((found) => {
          setStudy(found);
          setSizes(undefined);
          setNote("Finished.");
        });
    },
    [sizes],
  );
  const running = sizes !== undefined && !task.problem;

  function startOrStop(): void {
    setDone(0);
    setSizes(running ? undefined : SIZES.filter((n) => n <= largest));
    setNote(running ? "Stopped." : "");
  }

  return (
    <section class="stack" aria-labelledby="sums-study">
      <div class="card stack">
        <h2 id="sums-study">How they grow</h2>
        <p class="muted">
          The study runs the four algorithms on this device, on the block{" "}
          {STUDY_BLOCK.map((value) => formatUnits(value, 0)).join(", ")} repeated to each size n. Additions are counted
          as they happen. A browser's timer is coarse{study && ` (here it steps by ${formatSeconds(study.tick)})`} and
          measures wall time, so short runs are repeated in batches, and each time is the median of up to 21 batches.
          Other busy programs make the times longer.
        </p>
        <div class="row controls">
          <Choice label="Largest n" value={largest} options={LARGEST} onChange={setLargest} />
          <Button primary={!running} onClick={startOrStop}>
            {running ? "Stop" : "Run the study"}
          </Button>
          {running && <progress aria-label="The study's progress" value={done} />}
          <p role="status">{running ? (done < 1 ? "Timing…" : "Counting additions…") : note}</p>
        </div>
        <Problem message={task.problem} />
      </div>
      {study && (
        <div class="columns">
          <Figure runs={study.runs} figure="seconds" />
          <Figure runs={study.runs} figure="additions" />
        </div>
      )}
    </section>
  );
}
