/** Where the games of a match or a tournament are played: on this machine, or on a queue's workers. */
import { availableParallelism } from "node:os";
import type { Entrant } from "../../arena/entrants/entrant.js";
import type { GameRunner } from "../../arena/records/game-runner.js";
import type { Coordinator } from "../../arena/queue/coordinator.js";
import { Referee } from "../../arena/referee/referee.js";
import { InputError } from "../../common/errors.js";
import { prepareQueue } from "../queue/connect.js";
import { harmless } from "./harmless.js";
import { MAX_JOBS, type RefereeFlags, type VenueFlags } from "./options.js";

export interface Venue {
  /** Games at once. */
  jobs: number;
  /** `identity` tells this run from others on a queue. */
  open(entrants: readonly Entrant[], identity: string): Promise<GameRunner & { close(): Promise<void> }>;
  close(): Promise<void>;
}

/** `hide` lists the folders that entrants must not read. */
export async function chooseVenue(
  flags: RefereeFlags & VenueFlags,
  hide: readonly string[],
  onWarning: (message: string) => void,
): Promise<Venue> {
  const { sandbox, scheme } = flags;
  // An empty variable is the shell's way to do without it for one command.
  const queue = flags.queue === "" && process.env.ABAX_QUEUE === "" ? undefined : flags.queue;
  if (queue !== undefined) return queueVenue(queue, flags, hide, (message) => onWarning(harmless(message)));
  if (flags.lease !== undefined) throw new InputError("--lease is for a run with --queue");
  return {
    jobs: flags.jobs ?? availableParallelism(),
    open: (entrants) => Referee.open({ entrants, hide, sandbox, scheme, onWarning }),
    close: async () => {},
  };
}

async function queueVenue(
  url: string,
  { jobs = MAX_JOBS, time, lease = Math.min(Math.max(2 * time, 10), 120), sandbox }: RefereeFlags & VenueFlags,
  hide: readonly string[],
  onWarning: (message: string) => void,
): Promise<Venue> {
  const connect = await prepareQueue(url);
  const { Coordinator } = await import("../../arena/queue/coordinator.js");
  // One for all the stages: only the first of them should fail because Redis is away.
  let coordinator: Coordinator | undefined;
  return {
    jobs,
    open: async (_entrants, identity) => {
      const options = { identity, leaseSeconds: lease, sandboxed: sandbox === "require", hide, onWarning };
      const shared = (coordinator ??= new Coordinator(await connect({ onWarning }), options));
      return {
        play: (job, playOptions) => shared.play(job, playOptions),
        get workers() {
          return shared.workers;
        },
        close: async () => {},
      };
    },
    close: async () => coordinator?.close(),
  };
}
