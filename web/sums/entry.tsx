import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import * as z from "zod/mini";
import { plural } from "../../src/common/format.js";
import type { DecimalMark } from "../../src/common/table/dialect.js";
import { Button, Check, Choice, Field } from "../common/components.js";

export const Entered = z.object({
  text: z.string(),
  column: z.string(),
  decimal: z.optional(z.enum([".", ","])),
  delimiter: z.optional(z.string()),
  header: z.optional(z.enum(["yes", "no"])),
  totals: z.optional(z.enum(["keep", "skip"])),
  nonEmpty: z.optional(z.boolean()),
});
export type Entered = z.infer<typeof Entered>;

export const EXAMPLE: Entered = { text: "3, -6, 4, -3, 5, -2, -1, 2, 6, -2, -7, 3, 1, -5, 4, -1", column: "" };

/** A browser lays out every line of a text area, and a million of them would freeze it. Of longer text, only the start is shown. */
const MAX_EDITABLE = 20_000;
const PREVIEW = 500;

const DECIMAL_MARKS = [
  [undefined, "automatic"],
  [".", "point"],
  [",", "comma"],
] as const;
const DELIMITERS = [
  [undefined, "automatic"],
  [",", "comma"],
  [";", "semicolon"],
  ["\t", "tab"],
  [" ", "space"],
  ["\n", "newline"],
  ["|", "|"],
  ["any", "any"],
] as const;
const HEADERS = [
  [undefined, "automatic"],
  ["yes", "yes"],
  ["no", "no"],
] as const;
const TOTALS = [
  [undefined, "automatic"],
  ["keep", "keep"],
  ["skip", "skip"],
] as const;

export function Entry({ entered, onChange }: { entered: Entered; onChange: (entered: Entered) => void }): JSX.Element {
  const { text, column } = entered;
  const area = useRef<HTMLTextAreaElement>(null);
  const truncated = text.length > MAX_EDITABLE;

  function catchLongText(event: Event, added: string | null | undefined): void {
    if (!added || !area.current) return;
    const { value, selectionStart, selectionEnd } = area.current;
    const whole = truncated ? added : value.slice(0, selectionStart) + added + value.slice(selectionEnd);
    if (!truncated && whole.length <= MAX_EDITABLE) return;
    event.preventDefault();
    onChange({ ...entered, text: whole });
  }

  function paste(event: ClipboardEvent): void {
    // The example is not the user's text, so what is pasted replaces it, wherever the caret is.
    if (text === EXAMPLE.text) area.current?.select();
    catchLongText(event, event.clipboardData?.getData("text/plain"));
  }

  function clear(): void {
    onChange({ text: "", column: "" });
    area.current?.focus();
  }

  return (
    <div class="card stack">
      <Field label="Numbers">
        <textarea
          ref={area}
          class="mono"
          rows={6}
          spellcheck={false}
          placeholder="A list, or cells copied from a spreadsheet"
          readOnly={truncated}
          value={truncated ? `${text.slice(0, PREVIEW)}…` : text}
          onPaste={paste}
          onBeforeInput={(event) => truncated || catchLongText(event, event.data)}
          onInput={({ currentTarget }) => onChange({ ...entered, text: currentTarget.value })}
        />
      </Field>
      {truncated && (
        <p class="muted small">
          All {plural(text.length, "character")} are read, but only the first are shown here. Paste again or clear to
          change them. Text of over two million characters may be lost on a reload.
        </p>
      )}
      <Field label="Column, if it is a table">
        <input
          value={column}
          placeholder="Its name or number"
          onInput={({ currentTarget }) => onChange({ ...entered, column: currentTarget.value })}
        />
      </Field>
      <div class="dialect">
        <Choice<DecimalMark | undefined>
          label="Decimal mark"
          value={entered.decimal}
          options={DECIMAL_MARKS}
          onChange={(decimal) => onChange({ ...entered, decimal })}
        />
        <Choice<string | undefined>
          label="Delimiter"
          value={entered.delimiter}
          options={DELIMITERS}
          onChange={(delimiter) => onChange({ ...entered, delimiter })}
        />
        <Choice<Entered["header"]>
          label="Header"
          value={entered.header}
          options={HEADERS}
          onChange={(header) => onChange({ ...entered, header })}
        />
        <Choice<Entered["totals"]>
          label="Totals"
          value={entered.totals}
          options={TOTALS}
          onChange={(totals) => onChange({ ...entered, totals })}
        />
      </div>
      <Check
        label="At least one number in the run"
        checked={entered.nonEmpty ?? false}
        onChange={(nonEmpty) => onChange({ ...entered, nonEmpty })}
      />
      <div class="row">
        <Button onClick={clear}>Clear</Button>
        <Button onClick={() => onChange(EXAMPLE)}>Example</Button>
      </div>
    </div>
  );
}
