/** File contents by name. */
export type Files = Record<string, string | Uint8Array>;
