import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { Button } from "../common/components.js";

const STORAGE_KEY = "abax-theme";
const system = matchMedia("(prefers-color-scheme: dark)");

/** A browser that forbids storage throws at any use of it. The choice then lasts for the visit. */
function ignoringStorageErrors<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** The theme is the system's until this is pressed, and again after a second press. */
export function ThemeSwitch(): JSX.Element {
  const [chosen, setChosen] = useState(() => ignoringStorageErrors(() => localStorage.getItem(STORAGE_KEY)));
  const [systemIsDark, setSystemIsDark] = useState(system.matches);
  useEffect(() => {
    const follow = (): void => setSystemIsDark(system.matches);
    system.addEventListener("change", follow);
    return () => system.removeEventListener("change", follow);
  }, []);
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = chosen ?? "system";
  }, [chosen]);
  const other = systemIsDark ? "light" : "dark";
  const toggle = (): void => {
    setChosen(chosen ? null : other);
    ignoringStorageErrors(() =>
      chosen ? localStorage.removeItem(STORAGE_KEY) : localStorage.setItem(STORAGE_KEY, other),
    );
  };
  return (
    <Button label={chosen ? "Follow the system's theme" : `Switch to the ${other} theme`} onClick={toggle}>
      <svg viewBox="0 0 20 20" width="18" height="18" aria-hidden="true">
        <circle cx="10" cy="10" r="8" fill="none" stroke="currentColor" stroke-width="1.8" />
        <path d="M10 2a8 8 0 0 1 0 16z" fill="currentColor" />
      </svg>
    </Button>
  );
}
