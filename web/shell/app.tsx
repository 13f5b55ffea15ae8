import type { ComponentType, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useHash, useTask } from "../common/hooks.js";
import { Problem } from "../common/components.js";
import { MancalaView } from "../mancala/view.js";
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

export function App(): JSX.Element {
  const path = useHash().split(/[/?]/)[1];
  const view = VIEWS.find((known) => known.path === path) ?? VIEWS[0];
  const { value: ViewComponent, problem } = useTask(view.load, [view]);
  const main = useRef<HTMLElement>(null);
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
            <a href={`#/${link.path}`} aria-current={link === view ? "page" : undefined}>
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
