/** Chooses where the games of a match or a tournament are played: on this machine, or on a queue's workers. */
import { escapeControlCharacters } from "../../common/control-characters.js";
import type { Entrant } from "../entrants/entrant.js";
import type { Coordinator } from "../queue/coordinator/coordinator.js";
import type { GameRunner } from "../records/game-runner.js";
import { Referee } from "../referee/referee.js";
import { loadQueue } from "../queue/load-queue.js";
import type { PlayingSettings } from "./playing-options.js";

export interface OpenRunner extends GameRunner {
  close(): Promise<void>;
}

export interface RunnerFactory {
  /** A runner for these entrants, which the caller closes. `identity` tells this run from others on a queue. */
  open(entrants: readonly Entrant[], identity: string): Promise<OpenRunner>;
  /** Frees what the runners share. Call it after the last of them has closed. */
  close(): Promise<void>;
}

/** `hide` lists the folders that entrants must not read. Nothing starts or connects before the first `open`. */
export async function createRunnerFactory(settings: PlayingSettings, hide: readonly string[]): Promise<RunnerFactory> {
  const factory = await chooseFactory(settings, hide);
  const { outputLimit } = settings;
  if (outputLimit === undefined) return factory;
  return {
    open: async (...args) => withOutputLimit(await factory.open(...args), outputLimit),
    close: () => factory.close(),
  };
}

/** The limit is added to each job here, so that it is no part of a schedule or of a folder's settings. */
function withOutputLimit(runner: OpenRunner, outputLimit: number): OpenRunner {
  return {
    play: (job, options) => runner.play({ ...job, outputLimit }, options),
    get workers() {
      return runner.workers;
    },
    close: () => runner.close(),
  };
}

async function chooseFactory(settings: PlayingSettings, hide: readonly string[]): Promise<RunnerFactory> {
  const { runner, queue } = settings;
  if (runner) return { open: () => Promise.resolve(borrow(runner)), close: async () => {} };
  return queue === undefined ? localFactory(settings, hide) : queueFactory(queue, settings, hide);
}

function localFactory(settings: PlayingSettings, hide: readonly string[]): RunnerFactory {
  return {
    open: (entrants) => Referee.open({ ...settings, entrants, hide }),
    close: async () => {},
  };
}

async function queueFactory(url: string, settings: PlayingSettings, hide: readonly string[]): Promise<RunnerFactory> {
  const connect = await loadQueue(url);
  const { Coordinator } = await import("../queue/coordinator/coordinator.js");
  // These warnings repeat text from workers and entrants.
  const onWarning = (message: string): void => settings.onWarning(escapeControlCharacters(message));
  const options = { leaseSeconds: settings.lease, sandboxed: settings.sandbox === "require", hide, onWarning };
  // All stages share one coordinator, so that only the first of them can fail because Redis is unreachable.
  let coordinator: Coordinator | undefined;
  return {
    open: async (_entrants, identity) => {
      coordinator ??= new Coordinator(await connect({ onWarning }), { ...options, identity });
      return borrow(coordinator);
    },
    close: async () => coordinator?.close(),
  };
}

/** Closing the result leaves `runner` open. */
function borrow(runner: GameRunner): OpenRunner {
  return {
    play: (job, options) => runner.play(job, options),
    get workers() {
      return runner.workers;
    },
    close: async () => {},
  };
}
