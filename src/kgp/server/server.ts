/** The server: it pairs the clients that wait, with the engine or with each other, game after game. */
import type { AddressInfo } from "node:net";
import { setImmediate } from "node:timers/promises";
import type { GameRecord } from "../../arena/internal.js";
import { EnginePool, type EngineSettings } from "../engine/engine-pool.js";
import { legalPits, pitOf } from "../protocol/board.js";
import { ConnectedClient } from "./connected-client.js";
import { type GameSettings, playGame, type Side } from "./game.js";
import { listen, type ListenerSettings } from "./listener.js";
import { gameId } from "./record-folder.js";

const ENGINE_NAME = "Abax engine";

export interface ServerSettings extends GameSettings, ListenerSettings, EngineSettings {
  opponent: "engine" | "clients";
  engineSeconds: number;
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
  const clients = new Set<ConnectedClient>();
  const waiting = new Set<ConnectedClient>();
  const reports = new Set<Promise<void>>();
  let started = 0;
  let finished = 0;
  let over = false;
  let end: () => void;
  let fail: (error: unknown) => void;
  const ended = new Promise<void>((resolve, reject) => {
    end = resolve;
    fail = reject;
  });

  const claimName = (client: ConnectedClient): void => {
    const others = [...clients].filter((other) => other.ready && other !== client);
    client.claimName(new Set([ENGINE_NAME, ...others.map(({ name }) => name)]));
  };
  const play = async (id: string, sides: Side[]): Promise<void> => {
    const record = await playGame(id, sides, settings);
    if (over) return;
    const report = settings.onRecord(record);
    reports.add(report);
    await report;
    reports.delete(report);
    finished++;
    if (finished === settings.games) return end();
    // Yield to the event loop: a game of only forced moves never waits, so a run of them would block the sockets.
    await setImmediate();
    for (const side of sides) if (side instanceof ConnectedClient && !side.disconnection) waiting.add(side);
    pair();
  };
  const pair = (): void => {
    while (!over && started < settings.games && waiting.size >= (engines ? 1 : 2)) {
      const [client, next] = waiting;
      const sides = [client, engines ? engineSide(engines, client, settings) : next];
      if (client.firstSeatBalance > (engines ? 0 : next.firstSeatBalance)) sides.reverse();
      for (const [player, side] of sides.entries()) {
        if (!(side instanceof ConnectedClient)) continue;
        waiting.delete(side);
        claimName(side);
        side.firstSeatBalance += player === 0 ? 1 : -1;
      }
      started++;
      play(gameId(settings.lastNumber + started), sides).catch(fail);
    }
  };
  const onReady = (client: ConnectedClient): void => {
    claimName(client);
    settings.onJoin(client.name);
    waiting.add(client);
    pair();
  };
  const onLeave = (client: ConnectedClient, fault?: string): void => {
    clients.delete(client);
    waiting.delete(client);
    if (!over) settings.onLeave(client.name, fault);
  };

  const listener = await listen(settings, (connection) =>
    clients.add(new ConnectedClient(connection, settings.limits, { onReady, onLeave })),
  );
  const engines = settings.opponent === "engine" ? new EnginePool(settings, (error) => fail(error)) : undefined;
  settings.signal.addEventListener("abort", () => end());
  try {
    settings.onListening(listener.address);
    if (!settings.signal.aborted) await ended;
  } finally {
    over = true;
    listener.close();
    for (const client of clients) client.connection.close();
    await engines?.close();
    await Promise.all(reports);
  }
}

/** The engine stops searching once its opponent has left. Otherwise abandoned games would take time from the others. */
function engineSide(
  engines: EnginePool,
  opponent: ConnectedClient,
  { rules, engineSeconds: seconds }: ServerSettings,
): Side {
  return {
    name: ENGINE_NAME,
    ask: (position) =>
      new Promise((resolve) => {
        let [pit] = legalPits(position);
        if (opponent.disconnection) return resolve(pit);
        const cancel = engines.search({ rules, position, seconds }, ({ move, final }) => {
          pit = pitOf(rules, move);
          if (final) resolve(pit);
        });
        opponent.onDisconnect = () => {
          cancel();
          resolve(pit);
        };
      }),
  };
}
