/** A `level` opening is the most even of a few random ones. */
export const OPENING_KINDS = ["level", "random"] as const;
export type OpeningKind = (typeof OPENING_KINDS)[number];
