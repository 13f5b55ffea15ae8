/** Kalah(6,6) against CMancala, in pairs of games from level openings, with equal CPU time. */
import { distinctOpenings } from "../../src/arena/openings/distinct-openings.js";
import { applyMove, Engine, type GameState, makeRules, parseMove, startPosition } from "../../src/mancala/index.js";
import { hasMajority, leadOf, type Player, type Position } from "../../src/mancala/position.js";
import { cpuSeconds } from "../measure.js";
import { CMancala } from "./cmancala.js";

/** With the depth that it then finishes, this makes CMancala's moves take about 0.07 s. */
const PEER_SECONDS = 0.055;
const FIRST_GUESS_SECONDS = 0.07;
const rules = makeRules({ preset: "kalah", stones: 6 });

export async function playCMancala(path: string, games: number, seed: number): Promise<string> {
  const peer = new CMancala(path, PEER_SECONDS);
  const engine = new Engine({ rules, tableMegabytes: 64 });
  engine.reset();
  // Its first move sets its table up.
  await peer.move(startPosition(rules));
  const peerStart = peer.cpuSeconds;
  const spent = { peerMoves: 0, ourMoves: 0, ourSeconds: 0, ourLimits: 0 };
  const peerMean = (): number =>
    spent.peerMoves === 0 ? FIRST_GUESS_SECONDS : (peer.cpuSeconds - peerStart) / spent.peerMoves;

  /** Both answer early once a game is solved. So the engine's limit is set to bring its mean time to the peer's. */
  const play = async (position: Position, seat: Player): Promise<GameState> => {
    if (position.player !== seat) {
      const move = await peer.move(position);
      spent.peerMoves++;
      return applyMove(rules, position, move);
    }
    const shareUsed = spent.ourMoves === 0 ? 1 : spent.ourSeconds / spent.ourLimits;
    const seconds = peerMean() / shareUsed;
    const start = cpuSeconds();
    const { move } = engine.search(position, { seconds });
    spent.ourLimits += seconds;
    spent.ourSeconds += cpuSeconds() - start;
    spent.ourMoves++;
    return applyMove(rules, position, move);
  };

  const openings = distinctOpenings({ rules }, seed, "level");
  const results = { won: 0, drawn: 0, lost: 0 };
  for (let pair = 0; pair < games / 2; pair++) {
    const opening = openings.next().value;
    for (const seat of [0, 1] as const) {
      let state: GameState = startPosition(rules);
      for (const move of opening) state = applyMove(rules, state, parseMove(rules, move));
      while (state.player !== null && !hasMajority(state.board)) state = await play(state, seat);
      results[(["lost", "drawn", "won"] as const)[Math.sign(leadOf(state.board, seat)) + 1]]++;
    }
  }
  const means = `${(spent.ourSeconds / spent.ourMoves).toFixed(3)} s for Abax and ${peerMean().toFixed(3)} s for CMancala`;
  peer.close();
  const { won, drawn, lost } = results;
  const score = (100 * (won + drawn / 2)) / (won + drawn + lost);
  return `Abax won ${won}, drew ${drawn} and lost ${lost}: ${score.toFixed(1)}%. A move took on average ${means}.`;
}
