/** The server: it pairs the clients that wait, with the engine or with each other, game after game. */
import type { AddressInfo } from "node:net";
import { setImmediate } from "node:timers/promises";
import type { GameRecord } from "../arena/records/game-record.js";
import { legalPits, pitOf } from "./board.js";
import { type GameSettings, playGame, type Side } from "./game.js";
import { Guest } from "./guest.js";
import { listen, type ListenerSettings } from "./listener.js";
import { gameId } from "./record-folder.js";
import { Thinker } from "./thinker.js";

const ENGINE_NAME = "Abax engine";

export interface ServerSettings extends GameSettings, ListenerSettings {
  opponent: "engine" | "clients";
  engineSeconds: number;
  threads: number;
  /** It ends after this many. */
  games: number;
  /** The games' ids go on from this. */
  lastNumber: number;
  /** Ends it at once. Unfinished games leave no record. */
  signal: AbortSignal;
  onListening: (address: AddressInfo) => void;
  onJoin: (name: string) => void;
  onLeave: (name: string, fault?: string) => void;
  /** A rejection ends the server. */
  onRecord: (record: GameRecord) => Promise<void>;
}

/** Resolves once the server has ended and every finished game has been reported. */
export async function runServer(settings: ServerSettings): Promise<void> {
  const guests = new Set<Guest>();
  const waiting = new Set<Guest>();
  const reports = new Set<Promise<void>>();
  let [started, finished, over] = [0, 0, false];
  let end: () => void;
  let fail: (error: unknown) => void;
  const ended = new Promise<void>((resolve, reject) => ([end, fail] = [resolve, reject]));

  const claimName = (guest: Guest): void => {
    const others = [...guests].filter((other) => other.ready && other !== guest);
    guest.claimName(new Set([ENGINE_NAME, ...others.map(({ name }) => name)]));
  };
  const play = async (id: string, sides: Side[]): Promise<void> => {
    const record = await playGame(id, sides, settings);
    if (over) return;
    const report = settings.onRecord(record);
    reports.add(report);
    await report;
    reports.delete(report);
    if (++finished === settings.games) return end();
    // A game of forced moves waits for nothing, and a run of them must not starve the sockets.
    await setImmediate();
    for (const side of sides) if (side instanceof Guest && !side.departure) waiting.add(side);
    pair();
  };
  const pair = (): void => {
    while (!over && started < settings.games && waiting.size >= (thinker ? 1 : 2)) {
      const [guest, next] = waiting;
      const sides = [guest, thinker ? engineSide(thinker, guest, settings) : next];
      if (guest.firstMoves > (thinker ? 0 : next.firstMoves)) sides.reverse();
      for (const [player, side] of sides.entries()) {
        if (!(side instanceof Guest)) continue;
        waiting.delete(side);
        claimName(side);
        side.firstMoves += player === 0 ? 1 : -1;
      }
      play(gameId(settings.lastNumber + ++started), sides).catch(fail);
    }
  };
  const onReady = (guest: Guest): void => {
    claimName(guest);
    settings.onJoin(guest.name);
    waiting.add(guest);
    pair();
  };
  const onLeave = (guest: Guest, fault?: string): void => {
    guests.delete(guest);
    waiting.delete(guest);
    if (!over) settings.onLeave(guest.name, fault);
  };

  const listener = await listen(settings, (link) => guests.add(new Guest(link, settings.limits, { onReady, onLeave })));
  const thinker = settings.opponent === "engine" ? new Thinker(settings.threads, (error) => fail(error)) : undefined;
  settings.signal.addEventListener("abort", () => end());
  try {
    settings.onListening(listener.address);
    if (!settings.signal.aborted) await ended;
  } finally {
    over = true;
    listener.close();
    for (const guest of guests) guest.link.close();
    await thinker?.close();
    await Promise.all(reports);
  }
}

/** Once its opponent has left it stops thinking, or clients that come and go could take every other game's time. */
function engineSide(thinker: Thinker, opponent: Guest, { rules, engineSeconds: seconds }: ServerSettings): Side {
  return {
    name: ENGINE_NAME,
    ask: (position) =>
      new Promise((resolve) => {
        let [pit] = legalPits(position);
        if (opponent.departure) return resolve(pit);
        const cancel = thinker.think({ rules, position, seconds }, ({ move, final }) => {
          pit = pitOf(rules, move);
          if (final) resolve(pit);
        });
        opponent.onDeparture = () => (cancel(), resolve(pit));
      }),
  };
}
