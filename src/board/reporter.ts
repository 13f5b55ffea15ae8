/** Receives each line that a board shows: why it refused an insert or a move, or one player of a listing. */
export type Reporter = (line: string, kind: "refusal" | "listing") => void;

// eslint-disable-next-line no-console -- a board shows its messages unless the caller gives another reporter
export const consoleReporter: Reporter = (line, kind) => (kind === "refusal" ? console.error(line) : console.log(line));
