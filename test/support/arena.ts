import { onTestFinished } from "vitest";
import { builtInEntrant, programEntrant } from "../../src/arena/entrants/entrant.js";
import { DEFAULT_LIMITS, Referee } from "../../src/arena/index.js";
import { makeRules } from "../../src/mancala/index.js";

/** A short game: three bowls of two stones. */
export const smallRules = makeRules({ bowls: 3, stones: 2, quietLimit: 6 });

export const entrantOf = (fileName, source) => programEntrant(fileName, Buffer.from(source));

/** A JavaScript entrant whose source may call `legal(board, player)`. */
export const jsEntrant = (source, name = "pat") =>
  entrantOf(
    `${name}-mancala.mjs`,
    `const legal = ([, , rows], player) => ["abcdefgh"[(player ? rows[1].toReversed() : rows[0]).findIndex(Boolean)], "l"];\n${source}`,
  );

/** Plays one game on a referee of its own. A string is a built-in; `limits` and `referee` override the defaults. */
export async function playGame(players, { limits = {}, referee: options = {}, play = {}, ...job } = {}) {
  const entrants = players.map((player) => (typeof player === "string" ? builtInEntrant(player) : player));
  const referee = await Referee.open({ entrants, ...options });
  onTestFinished(() => referee.close());
  const allLimits = { ...DEFAULT_LIMITS, seconds: 2, ...limits };
  return referee.play(
    { id: "test", rules: smallRules, limits: allLimits, seed: 1, opening: [], entrants, ...job },
    play,
  );
}

/** An entrant that has loaded, on a referee of its own. */
export async function loadedSeat(
  entrant,
  { game = "mancala", rules = smallRules, seed = 1, limits = {}, ...options } = {},
) {
  const referee = await Referee.open({ entrants: [entrant], ...options });
  const seat = referee.seat(entrant, { game, rules, seed, limits: { ...DEFAULT_LIMITS, ...limits } });
  onTestFinished(() => seat.close().then(() => referee.close()));
  await seat.load();
  return seat;
}
