/** Names, results and long lists, as every page of a tournament shows them. */
import type { ComponentChildren, JSX } from "preact";
import { type GameScore, isDefaultGame, type TournamentGame } from "../../src/arena/publish/internal.js";
import { formatCount } from "../../src/common/format.js";
import { findGame } from "../../src/games/internal.js";
import { useStateAcrossViews } from "../common/hooks.js";
import { Field, Stepper } from "../common/components.js";
import { findNames } from "./find-names.js";
import type { Tournament } from "./tournament.js";

export interface TournamentProps {
  tournament: Tournament;
}

export function addressOf(...parts: (string | number)[]): string {
  return `#/tournament/${parts.join("/")}`;
}

/** 1.5 → "1½" */
export function formatPoints(points: number): string {
  return points % 1 === 0 ? String(points) : `${Math.floor(points) || ""}½`;
}

/** `bdi` stops a right-to-left name from reordering the text around it. The style cuts a long name short. */
export function Name({ name }: { name: string }): JSX.Element {
  return (
    <bdi class="name" title={name}>
      {name}
    </bdi>
  );
}

/** A name in a league or a match, as a link to its games. The address has the name, so a late hand-in cannot change it. */
export function PlayerLink({ name }: { name: string }): JSX.Element {
  return (
    <a class="name player" dir="auto" title={name} href={addressOf(`entrant?${new URLSearchParams({ name })}`)}>
      {name}
    </a>
  );
}

/** Begins a heading's line of facts, unless the game is the default one. */
export function GameTitle({ game }: { game: string }): JSX.Element | null {
  if (isDefaultGame(game)) return null;
  return (
    <>
      <bdi class="wraps">{findGame(game).title}</bdi>
      {" · "}
    </>
  );
}

export function EntrantLink({ tournament, name }: TournamentProps & { name: string }): JSX.Element {
  return (
    <a class="name" dir="auto" title={name} href={addressOf("entrant", tournament.settings.names.indexOf(name) + 1)}>
      {name}
    </a>
  );
}

/** What a game was worth to `name`, as a link to the game. */
export function GameChip({
  tournament,
  game,
  name,
}: TournamentProps & { game: TournamentGame; name: string }): JSX.Element {
  const { kind, sign } = chipOf(tournament.scoreFor(name, game));
  const label = `${sign} ${kind}: ${name} against ${name === game.first ? game.second : game.first}, ${tournament.titleOf(game)}`;
  return (
    <a class={`chip ${kind}`} href={addressOf("game", game.id)} aria-label={label} title={label.slice(2)}>
      {sign}
    </a>
  );
}

export function chipOf(score: GameScore | undefined): { kind: string; sign: string } {
  if (!score) return { kind: "unplayed", sign: "·" };
  if (score.forfeited) return { kind: "forfeit", sign: "F" };
  return { kind: { 0: "loss", 0.5: "draw", 1: "win" }[score.points], sign: formatPoints(score.points) };
}

export function Notice({ children }: { children: ComponentChildren }): JSX.Element {
  return <p class="card notice muted">{children}</p>;
}

export function Champion({ name }: { name: string | undefined }): JSX.Element {
  return (
    <div class="champion">
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d="M7 3h10v6a5 5 0 0 1-10 0z" fill="currentColor" />
        <path d="M7 5H3.5c0 4 1.5 5.5 4 6M17 5h3.5c0 4-1.5 5.5-4 6M12 14v6M8 20.5h8" fill="none" />
      </svg>
      <p>{name === undefined ? "There is no champion" : "Champion"}</p>
      {name !== undefined && (
        <h2>
          <bdi>{name}</bdi>
        </h2>
      )}
    </div>
  );
}

interface PagedProps<T> {
  /** The key under which the search and the page are saved, so that they survive a visit to a game. */
  id: string;
  items: readonly T[];
  size: number;
  namesOf: (item: T) => string[];
  children: (items: T[]) => JSX.Element;
}

/** A list that is longer than `size` gets pages, and a search by entrant. */
export function Paged<T>({ id, items, size, namesOf, children }: PagedProps<T>): JSX.Element {
  const [{ text, page }, choose] = useStateAcrossViews(`tournament-${id}`, () => ({ text: "", page: 0 }));
  if (items.length <= size) return children([...items]);
  const names = findNames(items.flatMap(namesOf), text);
  const found = items.filter((item) => namesOf(item).some((name) => names.has(name)));
  const last = Math.max(0, Math.ceil(found.length / size) - 1);
  const at = Math.min(page, last);
  return (
    <>
      <div class="row spread pager">
        <Field label="Find an entrant">
          <input type="search" value={text} onInput={(event) => choose({ text: event.currentTarget.value, page: 0 })} />
        </Field>
        <div class="row">
          <span class="muted small" role="status">
            Page {at + 1} of {formatCount(last + 1)}
          </span>
          <Stepper noun="page" at={at} last={last} onChange={(to) => choose({ text, page: to })} />
        </div>
      </div>
      {found.length > 0 ? (
        children(found.slice(at * size, (at + 1) * size))
      ) : (
        <Notice>No entrant has such a name.</Notice>
      )}
    </>
  );
}
