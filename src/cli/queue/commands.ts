import { type Command, InvalidArgumentError } from "commander";
import { hostname } from "node:os";
import { isWorkerName } from "../../arena/defaults.js";
import { queueOption, withAllowedModule, withJobs, withSandbox } from "../arena/options.js";
import { addCommand } from "../options.js";
import type { WorkerFlags } from "./worker.js";

export function addQueueCommands(program: Command): void {
  const worker = addCommand(
    program,
    "worker",
    "play games for the matches and tournaments on a queue",
    "abax worker --queue redis://:PASSWORD@lab-server",
  )
    .addOption(queueOption("the Redis or Valkey server").makeOptionMandatory())
    .option("--name <name>", "this worker's name in the records", workerName, hostname());
  withJobs(withSandbox(withAllowedModule(worker))).action(async (flags: WorkerFlags) =>
    (await import("./worker.js")).worker(flags),
  );
}

function workerName(text: string): string {
  if (isWorkerName(text.trim())) return text.trim();
  throw new InvalidArgumentError("Give 1 to 64 printable characters.");
}
