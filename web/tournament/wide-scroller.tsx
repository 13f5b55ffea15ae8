import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Scroller } from "../common/components.js";

/** A `Scroller` that says when it holds more to the right, because a phone shows no scroll bar. */
export function WideScroller({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const [overflows, setOverflows] = useState(false);
  const [atEnd, setAtEnd] = useState(false);
  useLayoutEffect(() => {
    const scroller = frame.current?.lastElementChild as HTMLElement;
    const measure = (): void => {
      const hiddenWidth = scroller.scrollWidth - scroller.clientWidth;
      // Widths are rounded to whole pixels, and the position is not.
      setOverflows(hiddenWidth > 1);
      setAtEnd(hiddenWidth - scroller.scrollLeft <= 1);
    };
    const observer = new ResizeObserver(measure);
    for (const element of [scroller, ...scroller.children]) observer.observe(element);
    scroller.addEventListener("scroll", measure);
    return () => {
      observer.disconnect();
      scroller.removeEventListener("scroll", measure);
    };
  }, [children]);
  return (
    <div ref={frame} class={overflows && !atEnd ? "wide cut-off" : "wide"}>
      <p class="more small" aria-hidden="true" hidden={!overflows}>
        More to the right →
      </p>
      <Scroller label={label}>{children}</Scroller>
    </div>
  );
}
