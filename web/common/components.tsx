/** The small parts that every view is made of. */
import type { ComponentChildren, JSX } from "preact";

interface Labelled {
  label: string;
  children: ComponentChildren;
}

/** A view's heading and its one line of explanation. */
export function Heading({ title, children }: { title: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div>
      <h1>{title}</h1>
      {children && <p class="muted">{children}</p>}
    </div>
  );
}

export function Field({ label, children }: Labelled): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

interface ChoiceProps<T> {
  label: string;
  value: T;
  options: readonly (readonly [value: T, text: string])[];
  onChange: (value: T) => void;
}

export function Choice<T>({ label, value, options, onChange }: ChoiceProps<T>): JSX.Element {
  return (
    <Field label={label}>
      <select
        aria-label={label}
        value={options.findIndex(([option]) => option === value)}
        onChange={({ currentTarget }) => onChange(options[currentTarget.selectedIndex][0])}
      >
        {options.map(([, text], i) => (
          <option value={i}>{text}</option>
        ))}
      </select>
    </Field>
  );
}

export function Check(props: { label: string; checked: boolean; onChange: (checked: boolean) => void }): JSX.Element {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

interface ButtonProps {
  onClick: () => void;
  disabled?: boolean;
  primary?: boolean;
  /** For a button that shows only an icon. */
  label?: string;
  children: ComponentChildren;
}

/** A disabled one stays in the tab order, so that the focus is not lost when pressing it disables it. */
export function Button({ onClick, disabled, primary, label, children }: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={primary ? "button primary" : "button"}
      aria-disabled={disabled}
      aria-label={label}
      title={label}
      onClick={() => {
        if (!disabled) onClick();
      }}
    >
      {children}
    </button>
  );
}

/** Shows nothing without a message. */
export function Problem({ message }: { message: string | undefined }): JSX.Element | null {
  return message ? (
    <p class="problem" role="alert">
      {message}
    </p>
  ) : null;
}

/** A box for content that may be too wide or too long. It can be scrolled by keyboard too. */
export function Scroller({ label, children, maxHeight }: Labelled & { maxHeight?: string }): JSX.Element {
  return (
    <div class="scroller" role="group" aria-label={label} tabIndex={0} style={{ maxHeight }}>
      {children}
    </div>
  );
}

/** An SVG path, drawn as a line in a 16 by 16 box. */
export function Icon({ path }: { path: string }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}

/** Back and forth through steps 0 to `last`. `noun` is as in "move". */
export function Stepper(props: {
  noun: string;
  at: number;
  last: number;
  onChange: (at: number) => void;
}): JSX.Element {
  const { noun, at, last, onChange } = props;
  const step = (label: string, to: number, path: string): JSX.Element => (
    <Button label={label} disabled={to === at || to < 0 || to > last} onClick={() => onChange(to)}>
      <Icon path={path} />
    </Button>
  );
  return (
    <div class="row">
      {step("Start", 0, "M12 3 7 8l5 5M3 3v10")}
      {step(`Previous ${noun}`, at - 1, "M10 3 5 8l5 5")}
      {step(`Next ${noun}`, at + 1, "m6 3 5 5-5 5")}
      {step("End", last, "m4 3 5 5-5 5M13 3v10")}
    </div>
  );
}
