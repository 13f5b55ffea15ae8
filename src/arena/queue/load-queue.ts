/** The queue's packages are optional, so they load only when a run has a queue. */
import type { Redis } from "ioredis";
import { parseAddress } from "./shared/address.js";
import type { ConnectOptions } from "./shared/connection.js";
import { InputError } from "../../common/errors.js";

const PACKAGES = ["bullmq", "ioredis"];

/** Checks the URL and the packages at once, and returns the function that connects. */
export async function loadQueue(url: string): Promise<(options: ConnectOptions) => Promise<Redis>> {
  const address = parseAddress(url);
  await Promise.all(PACKAGES.map((name) => import(name))).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ERR_MODULE_NOT_FOUND") throw error;
    throw new InputError(
      `a queue needs two more packages: npm install ${PACKAGES.join(" ")} (with -g if Abax is global)`,
    );
  });
  const { connect } = await import("./shared/connection.js");
  return (options) => connect(address, options);
}
