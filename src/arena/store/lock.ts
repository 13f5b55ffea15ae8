/** One run at a time. The system holds the lock for an open file, so it ends with the process, however that ends. */
import { spawnSync } from "node:child_process";
import { closeSync, constants, openSync } from "node:fs";
import { delimiter, join } from "node:path";
import { InputError } from "../../common/errors.js";
import { findProgram } from "../process/find-program.js";

/** It is never removed. Otherwise two runs could each hold a lock on a different file of this name. */
export const LOCK_FILE = "abax.lock";

/** Node does not name these: libuv's UV_FS_O_EXLOCK, and O_EXLOCK of macOS and the BSDs. */
const LOCK_ON_OPEN = process.platform === "win32" ? 0x10000000 : 0x20 | constants.O_NONBLOCK;

/** Where Linux keeps flock, for a PATH that holds little more than Node. */
const SYSTEM_PATH = ["/usr/bin", "/bin"].join(delimiter);

/** Returns the function that unlocks. */
export function lockFolder(folder: string): () => void {
  const path = join(folder, LOCK_FILE);
  const descriptor = process.platform === "linux" ? openThenLock(path) : openLocked(path);
  if (descriptor === undefined) throw new InputError(`another run is using ${folder}; wait for it, or stop it`);
  return () => closeSync(descriptor);
}

/** Node has no flock(2). The program of that name locks our open file, and the lock stays when it has gone. */
function openThenLock(path: string): number | undefined {
  const flock = findProgram("flock") ?? findProgram("flock", SYSTEM_PATH) ?? "flock";
  const descriptor = openSync(path, "a");
  const { status, stderr, error } = spawnSync(flock, ["-n", "3"], {
    stdio: ["ignore", "ignore", "pipe", descriptor],
    encoding: "utf8",
  });
  if (status === 0) return descriptor;
  closeSync(descriptor);
  if (status === 1 && stderr === "") return undefined;
  throw new InputError(
    `cannot lock ${path} with flock (Debian package util-linux): ${error?.message ?? stderr.trim()}`,
  );
}

function openLocked(path: string): number | undefined {
  try {
    return openSync(path, constants.O_RDWR | constants.O_CREAT | LOCK_ON_OPEN);
  } catch (error) {
    if (["EAGAIN", "EBUSY"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
}
