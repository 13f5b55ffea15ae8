import { EnginePool, type EngineSettings } from "../engine/engine-pool.js";
import { dial } from "../protocol/address.js";
import { Client, type ClientSettings } from "./client.js";

const GREETING_SECONDS = 20;

export interface RunClientSettings extends ClientSettings, EngineSettings {
  /** Aborting it says goodbye to the server. */
  signal: AbortSignal;
}

export interface ClientResult {
  /** How many positions the server asked about. */
  states: number;
  greeted: boolean;
  interrupted: boolean;
  /** What went wrong, if the session did not end normally. It may hold the server's text. */
  failure?: string;
}

/** Plays the engine on the server at `url`, until the connection closes. */
export async function runClient(url: URL, settings: RunClientSettings): Promise<ClientResult> {
  const { signal } = settings;
  const connection = dial(url);
  const engines = new EnginePool(settings, (error) => connection.close(`the engine failed: ${error.message}`));
  const greetingTimer = setTimeout(
    () => connection.close(`no KGP greeting within ${GREETING_SECONDS} s`),
    GREETING_SECONDS * 1000,
  );
  const client = new Client(connection, engines, {
    ...settings,
    onGreeting: () => {
      clearTimeout(greetingTimer);
      settings.onGreeting();
    },
  });
  signal.addEventListener("abort", () => connection.close());
  const fault = await new Promise<string | undefined>((resolve) => (connection.onClose = resolve));
  const interrupted = signal.aborted;
  clearTimeout(greetingTimer);
  await engines.close();

  const { states, greeted, refused } = client;
  const failure = fault ?? (refused && !interrupted ? "the server ended with an error" : undefined);
  return { states, greeted, interrupted, failure };
}
