import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { formatCount, plural } from "../../../src/common/format.js";
import { useCopy } from "../../common/hooks.js";
import { Button, Choice, Scroller } from "../../common/components.js";
import { shortCount } from "../numbers.js";
import { fileNames } from "./source.js";
import { openSource, type Shown } from "./store.js";

const HEADLINE_DIGITS = 15;

/** `chosen` is the file's function that is being built, if any. */
export function Counts({ shown: { job, analysis }, chosen }: { shown: Shown; chosen?: number }): JSX.Element {
  const { names, count, figures, functions, warnings } = analysis;
  const { source } = job;
  return (
    <section class="card stack counts" aria-label="Counts">
      <p class="mono muted subject">{"files" in source ? fileNames(source.files) : source.expression}</p>
      {"files" in source && functions && functions.names.length > 1 && (
        <Choice
          label={functions.label}
          value={chosen ?? functions.chosen}
          options={functions.names.map((name, i) => [i, name] as const)}
          onChange={(to) => openSource({ ...source, chosen: to })}
        />
      )}
      <Count key={job.id} title={`Solutions over ${plural(names.length, "variable")}`} value={count} />
      {figures.map((figure) => (
        <Count key={`${job.id} ${figure.title}`} {...figure} />
      ))}
      {warnings.map((warning) => (
        <p class="small warning">Note: {warning}</p>
      ))}
    </section>
  );
}

function Count({ title, value }: { title: string; value: bigint | string }): JSX.Element {
  const [digits, headline] = useMemo(
    () => [String(value), typeof value === "string" ? value : shortCount(value, HEADLINE_DIGITS)],
    [value],
  );
  const { copy, copied } = useCopy(digits);
  return (
    <div class="tally">
      <h2>{title}</h2>
      <div class="row spread">
        <p class={typeof value === "string" || digits.length > 9 ? "figure long" : "figure"} role="status">
          {headline}
        </p>
        <div class="row small">
          <span role="status">{copied !== undefined && (copied ? "Copied." : "Select the digits to copy them.")}</span>
          <Button label={`Copy: ${title}`} onClick={copy}>
            Copy
          </Button>
        </div>
      </div>
      {typeof value === "bigint" && digits.length > HEADLINE_DIGITS && (
        <>
          <p class="small muted">Exactly, in {formatCount(digits.length)} digits:</p>
          <Scroller label={`${title}, every digit`} maxHeight="10rem">
            <p class="mono digits">{digits}</p>
          </Scroller>
        </>
      )}
    </div>
  );
}
