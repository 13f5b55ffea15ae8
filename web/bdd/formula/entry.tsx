import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useStateAcrossViews } from "../../common/hooks.js";
import { Button, Check, Field, Problem } from "../../common/components.js";
import type { FormulaState } from "./use-formula.js";

const EXAMPLES = [
  ["Three pairs", "x0 & x3 | x1 & x4 | x2 & x5"],
  ["Majority", "a & b | a & c | b & c"],
  ["Parity", "a ^ b ^ c ^ d ^ e"],
  ["Equal numbers", "(a0 <-> b0) & (a1 <-> b1) & (a2 <-> b2)"],
  ["Ten pairs", Array.from({ length: 10 }, (_, i) => `a${i} & b${i}`).join(" | ")],
];

export const FIRST_SOURCE = { expression: EXAMPLES[0][1], byName: true };

/** Where an expression is typed or a file is given. */
export function Entry({ formula }: { formula: FormulaState }): JSX.Element {
  const { open, stop, shown, pending, problem } = formula;
  const source = (pending ?? shown?.job)?.source;
  const [typed, setTyped] = useStateAcrossViews("bdd.typed", () => FIRST_SOURCE);
  const chooser = useRef<HTMLInputElement>(null);
  const isDragging = useFileDrop((file) => open({ file }));
  const count = (changed: typeof typed): void => {
    setTyped(changed);
    open(changed);
  };
  return (
    <section class={`card stack entry${isDragging ? " dropping" : ""}`} aria-label="Formula">
      <div class="row typed">
        <Field label="Expression, with ! & ^ | -> <-> ( ), or drop a CNF or UVL file here">
          <input
            class="mono"
            value={typed.expression}
            spellcheck={false}
            autocapitalize="off"
            autocomplete="off"
            onInput={({ currentTarget }) => setTyped({ ...typed, expression: currentTarget.value })}
            onKeyDown={({ key, isComposing }) => key === "Enter" && !isComposing && open(typed)}
          />
        </Field>
        <Button primary onClick={() => open(typed)}>
          Count
        </Button>
        <Button onClick={() => chooser.current?.click()}>
          {isDragging ? "Drop it anywhere" : "Choose a CNF or UVL file"}
        </Button>
        <Button disabled={!pending} onClick={stop}>
          Stop
        </Button>
        <input
          ref={chooser}
          type="file"
          hidden
          onChange={({ currentTarget }) => {
            if (currentTarget.files?.[0]) open({ file: currentTarget.files[0] });
            // Otherwise the same file, once mended, could not be chosen again.
            currentTarget.value = "";
          }}
        />
      </div>
      <div class="row spread small">
        <div class="row examples" role="group" aria-label="Examples">
          {EXAMPLES.map(([name, expression]) => (
            <Button onClick={() => count({ ...typed, expression })}>{name}</Button>
          ))}
        </div>
        <Check
          label="Order by name, not as written"
          checked={typed.byName}
          // The option applies only to expressions, so an open file stays on screen.
          onChange={(byName) => (source && "file" in source ? setTyped : count)({ ...typed, byName })}
        />
      </div>
      <Problem message={problem?.ofOrder ? undefined : problem?.message} />
    </section>
  );
}

/** The whole window takes the drop: a near miss would make the browser leave the app. Says if a file is over it. */
function useFileDrop(onFile: (file: File) => void): boolean {
  const [isDragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(event.type === "dragover");
      if (event.type === "drop" && event.dataTransfer.files[0]) onFile(event.dataTransfer.files[0]);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, onDrag, { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return isDragging;
}
