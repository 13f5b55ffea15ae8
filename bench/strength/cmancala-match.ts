/** Kalah or Avalanche against CMancala. */
import { Engine, type Move, type Rules, startPosition } from "../../src/mancala/index.js";
import { createSolver } from "../../src/mancala/solver/internal.js";
import { cpuSeconds } from "../measure.js";
import { CMancala } from "./cmancala.js";
import { type Chooser, type MatchSize, playMatch } from "./play-match.js";

/** With the depth that it then finishes, this makes CMancala's moves take 0.06 to 0.07 s. */
const PEER_SECONDS = 0.055;
const FIRST_GUESS_SECONDS = 0.07;

/** The solver plays, for as long as it needs. That shows how often CMancala gives a perfect player the chance to win. */
export async function playCMancalaPerfectly(path: string, rules: Rules, size: MatchSize): Promise<string> {
  const peer = new CMancala(path, rules, PEER_SECONDS);
  const solver = createSolver(rules, startPosition(rules));
  const perfect: Chooser = (position) => solver.solve(position).move as Move;
  const result = await playMatch(rules, perfect, (position) => peer.move(position), size);
  peer.close();
  return `Perfect play ${result}.`;
}

/** The engine plays, with equal CPU time. */
export async function playCMancala(path: string, rules: Rules, size: MatchSize): Promise<string> {
  const peer = new CMancala(path, rules, PEER_SECONDS);
  const engine = new Engine({ rules, tableMegabytes: 64 });
  engine.reset();
  // Its first move sets its table up.
  await peer.move(startPosition(rules));
  const peerStart = peer.cpuSeconds;
  const spent = { peerMoves: 0, ourMoves: 0, ourSeconds: 0, ourLimits: 0 };
  const peerMean = (): number =>
    spent.peerMoves === 0 ? FIRST_GUESS_SECONDS : (peer.cpuSeconds - peerStart) / spent.peerMoves;

  const theirs: Chooser = async (position) => {
    const move = await peer.move(position);
    spent.peerMoves++;
    return move;
  };

  /** Both answer early once a game is solved. So the engine's limit is set to bring its mean time to the peer's. */
  const ours: Chooser = (position) => {
    const shareUsed = spent.ourMoves === 0 ? 1 : spent.ourSeconds / spent.ourLimits;
    const seconds = peerMean() / shareUsed;
    const start = cpuSeconds();
    const { move } = engine.search(position, { seconds });
    spent.ourLimits += seconds;
    spent.ourSeconds += cpuSeconds() - start;
    spent.ourMoves++;
    return move;
  };

  const result = await playMatch(rules, ours, theirs, size);
  const means = `${(spent.ourSeconds / spent.ourMoves).toFixed(3)} s for Abax and ${peerMean().toFixed(3)} s for CMancala`;
  peer.close();
  return `Abax ${result}. A move took on average ${means}.`;
}
