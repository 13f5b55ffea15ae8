/**
 * Who meets whom. Past a round robin, entrants stand in an order and meet their neighbours. Each one's place depends
 * only on its own name and games, so one more or one fewer disturbs a number of others that does not grow with the class.
 */
import { Random } from "../../common/random.js";
import { byName, formatOf, type LeagueEntrant, type LeagueSetup } from "./setup.js";

export type LeaguePairing = [LeagueEntrant, LeagueEntrant];

/** Finer bands would match strengths more closely, but one changed game would move more entrants to another band. */
const STRENGTH_BANDS = 5;
/**
 * An entrant's place is its band, moved by lot by up to this many bands. If bands met only among themselves, no later
 * game would correct the luck of the placement.
 */
const BAND_OVERLAP = 3;

export function roundRobinPairings({ entrants }: LeagueSetup): LeaguePairing[] {
  return neighbours([...entrants].sort(byName), entrants.length);
}

export function againstPairings({ entrants, against }: LeagueSetup): LeaguePairing[] {
  const opponents = [...against].sort(byName);
  return [...entrants].sort(byName).flatMap((entrant) => opponents.map((other): LeaguePairing => [entrant, other]));
}

/** About a third of an entrant's opponents: its neighbours on a ring that is drawn by lot. */
export function placementPairings(setup: LeagueSetup): LeaguePairing[] {
  const ring = orderBy(setup, (entrant) => lotOf(setup, "placement", entrant));
  const steps = Array.from({ length: placementReach(setup) }, (_, i) => i + 1);
  return ring.flatMap((entrant, i) => steps.map((step): LeaguePairing => [entrant, ring[(i + step) % ring.length]]));
}

/** The other opponents: its neighbours in order of placement score, from 0 to 1. It may have met some already. */
export function strengthPairings(setup: LeagueSetup, scoreOf: (name: string) => number): LeaguePairing[] {
  const bandOf = ({ name }: LeagueEntrant): number =>
    Math.min(Math.floor(scoreOf(name) * STRENGTH_BANDS), STRENGTH_BANDS - 1);
  const line = orderBy(setup, (entrant) => bandOf(entrant) + BAND_OVERLAP * lotOf(setup, "strength", entrant));
  return neighbours(line, strengthReach(setup));
}

/** The fewest opponents that any entrant can meet, whatever the results. */
export function fewestOpponents(setup: Omit<LeagueSetup, "pairs">): number {
  const format = formatOf(setup);
  if (format === "against") return setup.against.length;
  if (format === "round-robin") return setup.entrants.length - 1;
  // An entrant at an end of the line has neighbours on one side only, and may have met them all in the placement.
  return Math.max(2 * placementReach(setup), strengthReach(setup));
}

function strengthReach(setup: Pick<LeagueSetup, "opponents">): number {
  return Math.floor(setup.opponents / 2) - placementReach(setup);
}

/** How many neighbours on each side an entrant meets in the placement. */
function placementReach({ opponents }: Pick<LeagueSetup, "opponents">): number {
  return Math.round(opponents / 6);
}

function neighbours(line: readonly LeagueEntrant[], reach: number): LeaguePairing[] {
  return line.flatMap((entrant, i) => line.slice(i + 1, i + 1 + reach).map((other): LeaguePairing => [entrant, other]));
}

/** From 0 to 1. It is drawn from the name, so that a replaced program keeps its place. */
function lotOf({ seed }: LeagueSetup, purpose: string, { name }: LeagueEntrant): number {
  return new Random(seed, purpose, name).fraction();
}

function orderBy({ entrants }: LeagueSetup, placeOf: (entrant: LeagueEntrant) => number): LeagueEntrant[] {
  return entrants
    .map((entrant) => ({ entrant, place: placeOf(entrant) }))
    .sort((a, b) => a.place - b.place || byName(a.entrant, b.entrant))
    .map(({ entrant }) => entrant);
}
