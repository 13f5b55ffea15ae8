import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { useStoredState } from "../../common/stored-state.js";
import { Button, Check, Field, Problem } from "../../common/components.js";
import { ExpressionSource } from "./source.js";
import { type FormulaState, openFiles, openSource, stop } from "./store.js";

const EXAMPLES = [
  ["Three pairs", "x0 & x3 | x1 & x4 | x2 & x5"],
  ["Majority", "a & b | a & c | b & c"],
  ["Parity", "a ^ b ^ c ^ d ^ e"],
  ["Equal numbers", "(a0 <-> b0) & (a1 <-> b1) & (a2 <-> b2)"],
  ["Ten pairs", Array.from({ length: 10 }, (_, i) => `a${i} & b${i}`).join(" | ")],
];

export const FIRST_SOURCE = { expression: EXAMPLES[0][1], byName: true };

/** Where an expression is typed or a file is given. */
export function Entry({ formula, isDragging }: { formula: FormulaState; isDragging: boolean }): JSX.Element {
  const { shown, pending, problem, isLostOnReload } = formula;
  const source = (pending ?? shown?.job)?.source;
  const [typed, setTyped] = useStoredState("bdd typed", FIRST_SOURCE, ExpressionSource);
  const chooser = useRef<HTMLInputElement>(null);
  const count = (changed: typeof typed): void => {
    setTyped(changed);
    openSource(changed);
  };
  return (
    <section class={`card stack entry${isDragging ? " dropping" : ""}`} aria-label="Formula">
      <div class="row typed">
        <Field label="Expression, with ! & ^ | -> <-> ( ), or drop a file here">
          <input
            class="mono"
            value={typed.expression}
            spellcheck={false}
            autocapitalize="off"
            autocomplete="off"
            onInput={({ currentTarget }) => setTyped({ ...typed, expression: currentTarget.value })}
            onKeyDown={({ key, isComposing }) => key === "Enter" && !isComposing && openSource(typed)}
          />
        </Field>
        <Button primary onClick={() => openSource(typed)}>
          Count
        </Button>
        <Button onClick={() => chooser.current?.click()}>{isDragging ? "Drop it anywhere" : "Choose a file"}</Button>
        <Button disabled={!pending} onClick={stop}>
          Stop
        </Button>
        <input
          ref={chooser}
          type="file"
          multiple
          hidden
          onChange={({ currentTarget }) => {
            void openFiles([...(currentTarget.files ?? [])]);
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
          onChange={(byName) => (source && "files" in source ? setTyped : count)({ ...typed, byName })}
        />
      </div>
      <p class="small muted">
        A file can be CNF, UVL, a saved diagram (DDDMP or BuDDy), a circuit (AIGER or .bench) or a fault tree
        (Open-PSA).
        {isLostOnReload && " The browser has no room to keep this formula, so a reload will close it."}
      </p>
      <Problem message={problem?.ofOrder ? undefined : problem?.message} />
    </section>
  );
}
