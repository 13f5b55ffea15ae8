/** The heading, the tabs, and the page that the address names. */
import type { JSX, RefObject } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { describeProgress } from "../../src/arena/publish/internal.js";
import { plural } from "../../src/common/format.js";
import { useHash } from "../common/hooks.js";
import { Button, Heading, Problem } from "../common/components.js";
import { Replay } from "./game/replay.js";
import { useFinalPosition, withoutUnshownResults } from "./live/final-position.js";
import { Live } from "./live/live.js";
import { addressOf, GameTitle } from "./parts.js";
import { Brackets } from "./tables/brackets.js";
import { Entrant } from "./tables/entrant.js";
import { Groups } from "./tables/groups.js";
import { Ranking, Seeding } from "./tables/lists.js";
import "./tournament.css";
import { capitalised, type TournamentData } from "./tournament.js";

export const STATUS_PROBLEMS: Partial<Record<string, string>> = {
  away: "the server is not answering. This page will go on by itself once it is back",
  unreadable: "the server cannot read the records in its folder; its terminal says why",
};
const TABLES = ["groups", "seeding", "brackets", "ranking"];

/** A tournament that is `followed` opens on the screen for the class, which gives no result away. */
export function Pages({ data, followed }: { data: TournamentData; followed?: boolean }): JSX.Element {
  const { status } = data;
  const [position, setPosition] = useFinalPosition(data.tournament);
  const tournament = useMemo(() => withoutUnshownResults(data.tournament, position), [data.tournament, position?.game]);
  const { plan, settings, finished } = tournament;
  const screenTab = followed ? "live" : "final";
  const home = followed ? screenTab : "ranking";
  const tabs = [screenTab, ...TABLES];
  const [asked, ...rest] = useHash().split("/").slice(2);
  const page = [...tabs, "game", "entrant"].includes(asked) ? asked : home;

  const content = useFocusOnNewPage(page === "game" || page === "entrant");

  return (
    <div class="tournament stack">
      <div class="row spread">
        <Heading title="Tournament">
          <GameTitle game={settings.game} />
          {plural(settings.names.length, "entrant")} ·{" "}
          {finished ? plural(plan.games.length, "game") : describeProgress(plan)}{" "}
          {status === "running" && <span class="badge good">running</span>}
          {status === "stopped" && <span class="badge marked">paused</span>}
        </Heading>
        <nav class="tabs" aria-label="Tournament">
          {tabs.map((tab) => (
            <a href={addressOf(tab)} aria-current={tab === page ? "page" : undefined}>
              {capitalised(tab)}
            </a>
          ))}
        </nav>
      </div>
      <Problem message={STATUS_PROBLEMS[status]} />
      <div class="stack" ref={content} tabIndex={-1}>
        {page === screenTab && <Live data={data} position={position} onPosition={setPosition} />}
        {page !== screenTab && tournament !== data.tournament && (
          <div class="card row spread">
            <p>
              The final's results are hidden until <a href={addressOf(screenTab)}>the final has been shown</a>.
            </p>
            <Button onClick={() => setPosition(undefined)}>Reveal the results</Button>
          </div>
        )}
        {page === "groups" && <Groups tournament={tournament} />}
        {page === "seeding" && <Seeding tournament={tournament} />}
        {page === "brackets" && <Brackets tournament={tournament} name={rest[0]} part={Number(rest[1])} />}
        {page === "ranking" && <Ranking tournament={tournament} />}
        {page === "entrant" && <Entrant tournament={tournament} name={settings.names[Number(rest[0]) - 1]} />}
        {page === "game" && <Replay key={rest[0]} data={{ ...data, tournament }} id={rest[0]} />}
      </div>
    </div>
  );
}

/** The schedule and the tables rest on the game's rules, so without those there is only this. */
export function GameFailed({ fault }: { fault: string }): JSX.Element {
  return (
    <div class="tournament stack">
      <Heading title="Tournament" />
      <Problem message={fault} />
    </div>
  );
}

/** Following a link removes it from the page, and the focus is lost. This moves the focus to the new content. */
export function useFocusOnNewPage(scrollToTop: boolean): RefObject<HTMLDivElement | null> {
  const hash = useHash();
  const content = useRef<HTMLDivElement>(null);
  const opened = useRef(hash);
  useEffect(() => {
    if (opened.current !== hash && document.activeElement === document.body)
      content.current?.focus({ preventScroll: true });
    if (opened.current !== hash && scrollToTop) scrollTo(0, 0);
    opened.current = hash;
  }, [hash]);
  return content;
}
