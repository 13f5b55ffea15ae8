/** The lines of the Kalah Game Protocol, `[id][@ref] name arguments`, both ways. */

export const MAX_LINE_CHARACTERS = 16_384;

export interface Command {
  /** Ids stay text, as a peer's may be beyond a safe integer. */
  id?: string;
  ref?: string;
  name: string;
  /** Without quotes: real clients write `"freeplay"` for `freeplay`. */
  args: string[];
}

const HEAD = /^(?:(\d+)?(?:@(\d+))?\s+)?([a-z][a-z0-9]*)(?=\s|$)/i;
const ARGUMENT = /\s+(?:"((?:[^"\\]|\\.)*)"|([^\s"]+))/sy;
const ESCAPES: Partial<Record<string, string>> = { n: "\n", t: "\t" };

/** Undefined for a line that is not a command. */
export function parseCommand(line: string): Command | undefined {
  const text = line.trim();
  const head = HEAD.exec(text);
  if (!head) return undefined;
  const [id, ref] = [head[1], head[2]].map((digits?: string) => digits?.replace(/^0+(?=\d)/, ""));
  const args: string[] = [];
  for (ARGUMENT.lastIndex = head[0].length; ARGUMENT.lastIndex < text.length;) {
    const match = ARGUMENT.exec(text);
    if (!match) return undefined;
    args.push(match[2] ?? match[1].replace(/\\(.)/gs, (_, escaped: string) => ESCAPES[escaped] ?? escaped));
  }
  return { id, ref, name: head[3].toLowerCase(), args };
}

/** Any text as one string argument. The protocol has no way to write most control characters. */
export function quoted(text: string): string {
  const escaped = text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n");
  return `"${escaped.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, " ")}"`;
}
