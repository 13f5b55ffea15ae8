/** What the commands that use a queue share. Its packages are optional, so they load only here. */
import type { Redis } from "ioredis";
import { parseAddress } from "../../arena/queue/address.js";
import type { ConnectOptions } from "../../arena/queue/connection.js";
import { InputError } from "../../common/errors.js";

const PACKAGES = ["bullmq", "ioredis"];

/** Checks the URL and the packages at once, and returns the function that connects. */
export async function prepareQueue(url: string): Promise<(options: ConnectOptions) => Promise<Redis>> {
  // Replaces the command line that other processes see, entrants among them.
  process.title = "abax";
  const address = parseAddress(url);
  await Promise.all(PACKAGES.map((name) => import(name))).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ERR_MODULE_NOT_FOUND") throw error;
    throw new InputError(
      `a queue needs two more packages: npm install ${PACKAGES.join(" ")} (with -g if Abax is global)`,
    );
  });
  const { connect } = await import("../../arena/queue/connection.js");
  return (options) => connect(address, options);
}
