/** What the `kgp` commands declare. This file imports nothing, so that `abax --help` starts fast. */

export const DEFAULT_PORT = 2671;
