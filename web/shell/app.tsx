import type { ComponentType, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import * as z from "zod/mini";
import { useHash, useTask } from "../common/hooks.js";
import { Problem } from "../common/components.js";
import { useStoredState } from "../common/stored-state.js";
import { MancalaView } from "../mancala/view.js";
import { refuseFileDrops } from "../common/file-drops.js";
import "./shell.css";
import { ThemeSwitch } from "./theme-switch.js";

interface View {
  path: string;
  title: string;
  load: () => Promise<ComponentType>;
}

/** The first is what the app opens on. The others' code loads when they are chosen. */
const VIEWS: View[] = [
  { path: "mancala", title: "Mancala", load: () => Promise.resolve(MancalaView) },
  { path: "tournament", title: "Tournament", load: async () => (await import("../tournament/view.js")).TournamentView },
  { path: "bdd", title: "BDD", load: async () => (await import("../bdd/view.js")).BddView },
  { path: "queens", title: "Queens", load: async () => (await import("../queens/view.js")).QueensView },
  { path: "sums", title: "Sums", load: async () => (await import("../sums/view.js")).SumsView },
];

function viewAt(hash: string): View {
  const path = hash.split(/[/?]/)[1];
  return VIEWS.find((known) => known.path === path) ?? VIEWS[0];
}

/** Rewrites an address such as `#/Mancala` or `#bdd`, so that each view need know only one spelling of its own. */
export function normaliseAddress(): void {
  const [, name, rest] = /^#?\/?([^/?]*)(.*)/s.exec(location.hash) as string[];
  history.replaceState(null, "", `#/${viewAt(`/${name.toLowerCase()}`).path}${rest}`);
}

/** By each view's path, the address at which the user left it. */
function useLastAddresses(): Record<string, string | undefined> {
  const [addresses, setAddresses] = useStoredState<Record<string, string>>(
    "addresses",
    {},
    z.record(z.string(), z.string().check(z.startsWith("#"))),
  );
  useLayoutEffect(() => {
    // A view may rewrite its address without any event, so the address is read as the user leaves it.
    const remember = ({ oldURL }: HashChangeEvent): void => {
      const hash = new URL(oldURL).hash || "#/";
      setAddresses({ ...addresses, [viewAt(hash).path]: hash });
    };
    addEventListener("hashchange", remember);
    return () => removeEventListener("hashchange", remember);
  }, [addresses]);
  return addresses;
}

export function App(): JSX.Element {
  const view = viewAt(useHash());
  const lastAddresses = useLastAddresses();
  // The open view's own link leads to its first page.
  const addressOf = (link: View): string => (link !== view && lastAddresses[link.path]) || `#/${link.path}`;
  const { value: ViewComponent, problem } = useTask(view.load, [view]);
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(refuseFileDrops, []);
  useEffect(() => {
    document.title = `${view.title} · Abax`;
  }, [view]);
  return (
    <>
      <header class="masthead">
        <button type="button" class="button skip" onClick={() => main.current?.focus()}>
          Skip to the content
        </button>
        <span class="brand">
          <img src="icon.svg" alt="" width="28" height="28" />
          Abax
        </span>
        <nav aria-label="Views">
          {VIEWS.map((link) => (
            <a href={addressOf(link)} aria-current={link === view ? "page" : undefined}>
              {link.title}
            </a>
          ))}
        </nav>
        <ThemeSwitch />
      </header>
      <main ref={main} tabIndex={-1}>
        {ViewComponent && <ViewComponent />}
        <Problem message={problem && "this view could not be loaded; check that the server is running, and reload"} />
      </main>
    </>
  );
}
