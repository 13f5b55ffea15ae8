import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatCount } from "../../src/common/format.js";
import { Button, Stepper } from "../common/components.js";
import type { Reading } from "./sums.worker.js";
import { formatUnits } from "./words.js";

const PAGE = 40;

const pageOf = (place: number): number => Math.floor((place - 1) / PAGE);

/** The numbers as they were read, a page at a time. It opens where the best run starts. */
export function NumberList({ reading }: { reading: Reading }): JSX.Element {
  const { units, places, start, end } = reading;
  const [turned, setTurned] = useState<{ reading: Reading; page: number }>();
  const page = turned?.reading === reading ? turned.page : pageOf(start ?? 1);
  const turnTo = (to: number): void => setTurned({ reading, page: to });
  const first = page * PAGE + 1;
  const texts = Array.from(units.subarray(first - 1, first - 1 + PAGE), (value) => formatUnits(value, places));
  const widest = Math.max(...texts.map((text) => text.length), 0.75 * formatCount(first + PAGE).length);
  return (
    <>
      <ol class="numbers" start={first} aria-label="The numbers as read" style={{ "--widest": `${widest}ch` }}>
        {texts.map((text, i) => (
          <li>
            {first + i >= (start ?? Infinity) && first + i <= (end ?? 0) ? <mark>{text}</mark> : <span>{text}</span>}
            <small aria-hidden="true">{formatCount(first + i)}</small>
          </li>
        ))}
      </ol>
      {units.length > PAGE && (
        <div class="row spread">
          <Stepper noun="page" at={page} last={pageOf(units.length)} onChange={turnTo} />
          {start !== null && end !== null && (
            <div class="row">
              <Button onClick={() => turnTo(pageOf(start))}>Run's start</Button>
              <Button onClick={() => turnTo(pageOf(end))}>Run's end</Button>
            </div>
          )}
        </div>
      )}
    </>
  );
}
