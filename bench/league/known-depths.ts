/** Leagues of 16 engines of known depth, which really play Mancala2003. */
import { sha256 } from "../../src/arena/entrants/entrant.js";
import type { OpeningSource } from "../../src/arena/league/plan.js";
import { rankLeague } from "../../src/arena/league/standings.js";
import { distinctOpenings } from "../../src/arena/openings/distinct-openings.js";
import { seededOpening } from "../../src/arena/openings/seeded-opening.js";
import { Engine } from "../../src/mancala/engine/internal.js";
import {
  applyMove,
  type GameState,
  parseMove,
  type Player,
  startPosition,
  winnerOf,
} from "../../src/mancala/internal.js";
import { median } from "../measure.js";
import { rules, setupOf, simulate } from "./simulate.js";

const DEPTHS = [1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 5, 5];
const SEEDS = 100;
/** The seeds draw their level openings from one pool, so that each game has to be played only once. */
const POOL_SIZE = 300;

const engines = [0, 1].map(() => new Engine({ rules, tableMegabytes: 1, warmUp: false }));
const winners = new Map<string, Player | null>();

function winnerAtDepths(depths: number[], opening: string[]): Player | null {
  const key = JSON.stringify([depths, opening]);
  if (!winners.has(key)) {
    for (const engine of engines) engine.reset();
    let state: GameState = startPosition(rules);
    for (const move of opening) state = applyMove(rules, state, parseMove(rules, move));
    while (state.player !== null) {
      const { move } = engines[state.player].search(state, { depth: depths[state.player] });
      state = applyMove(rules, state, move);
    }
    winners.set(key, winnerOf(state.board));
  }
  return winners.get(key) as Player | null;
}

/** With `copies`, the programs of one depth have one hash, as files with the same bytes do. */
function trial(title: string, copies: boolean, openingsFor: (seed: number) => OpeningSource): string[] {
  const entrants = DEPTHS.map((depth, i) => ({ name: String(i), hash: sha256(String(copies ? depth : i)) }));
  const depthOf = (name: string): number => DEPTHS[Number(name)];
  const leagues = Array.from({ length: SEEDS }, (_, seed) => {
    const setup = setupOf(entrants, seed);
    const { scores } = simulate(setup, openingsFor(seed), ({ first, second, opening }) => {
      const winner = winnerAtDepths([depthOf(first), depthOf(second)], opening);
      return winner === null ? null : [first, second][winner];
    });
    const standings = rankLeague(setup, scores);
    return standings.flatMap((a) =>
      standings.map((b) => ({ placesAbove: b.rank - a.rank, pliesShort: depthOf(b.name) - depthOf(a.name) })),
    );
  });
  const inversions = (plies: number): number =>
    leagues.filter((pairs) => pairs.some(({ placesAbove, pliesShort }) => placesAbove > 0 && pliesShort >= plies))
      .length;
  const widestGaps = leagues.map((pairs) =>
    Math.max(...pairs.filter(({ pliesShort }) => pliesShort === 0).map(({ placesAbove }) => placesAbove)),
  );
  return [title, ...[inversions(2), inversions(1), median(widestGaps)].map(String)];
}

export function knownDepthsTable(): string[][] {
  const source = distinctOpenings({ game: "mancala", rules }, 1, "level");
  const pool = Array.from({ length: POOL_SIZE }, () => source.next().value);
  const fromPool = (): OpeningSource => (seed) => [pool[seed % POOL_SIZE]];
  const oneForAll = (seed: number): OpeningSource => {
    const opening = seededOpening({ game: "mancala", rules }, [seed]);
    return () => [opening];
  };
  return [
    [`of ${SEEDS} seeds`, "above one 2 plies deeper", "above one 1 ply deeper", "median widest gap at one depth"],
    trial("the league", false, fromPool),
    trial("the league, with exact copies", true, fromPool),
    trial("one random opening for all", false, oneForAll),
  ];
}
