import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { formatCount, plural } from "../../../src/common/format.js";
import { useCopy } from "../../common/hooks.js";
import { Button, Scroller } from "../../common/components.js";
import { shortCount } from "../numbers.js";
import type { Shown } from "./use-formula.js";

const HEADLINE_DIGITS = 15;

export function Counts({ shown: { job, analysis } }: { shown: Shown }): JSX.Element {
  const { names, count, projected, weighted, warnings } = analysis;
  const subject = "file" in job.source ? job.source.file.name : job.source.expression;
  return (
    <section class="card stack counts" aria-label="Counts" key={job.id}>
      <p class="mono muted subject">{subject}</p>
      <Count title={`Solutions over ${plural(names.length, "variable")}`} value={count} />
      {projected && (
        <Count title={`Projected onto ${plural(projected.variables, "variable")}`} value={projected.count} />
      )}
      {weighted && (
        <Count
          title={`Weighted count${projected ? " of the projection" : ""}`}
          value={/^\d+$/.test(weighted) ? BigInt(weighted) : weighted}
        />
      )}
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
