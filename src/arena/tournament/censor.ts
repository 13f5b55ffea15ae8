/** Hides what an interpreter's message quotes of the program. */

const HIDDEN_LINE = "[a line of the program]";
const HIDDEN_PART = "[part of the program]";
/** A shorter line, such as `done` or `});`, gives nothing away, and may well be printed by chance. */
const SHORTEST_LINE = 10;
/** In tokens. A move such as `["a", "l"]` is one fewer. */
const SHORTEST_PART = 6;
/** The folders of an absolute path or a file URL. */
const FOLDERS = /(?<![^\s"'`(=[])(?:file:\/\/)?(?:[A-Za-z]:)?[\\/](?:[^\s\\/"'`]+[\\/])+/g;
/** What compilers put before a line that they quote, as in `> 12 | `. */
const GUTTER = /^>?\s*\d+\s*[|│:]\s*/;
/** A word or a sign. Spacing, quotation marks and the kind of bracket do not count: Chez and esbuild change them. */
const TOKEN = /[\p{L}\p{N}_]+|[^\s"'`]/gu;
const SPELLINGS = new Map([
  ["[", "("],
  ["]", ")"],
]);

export function censor(text: string, source: string): string {
  const lines = text.split("\n");
  const tokens = lines.map((line) => [...line.matchAll(TOKEN)]);
  const runs = tokens.map((line) =>
    line.map((_, i) =>
      line
        .slice(i, i + SHORTEST_PART)
        .map(spell)
        .join(" "),
    ),
  );
  const quoted = runsIn(source, new Set(runs.flat().filter(looksLikeCode)));
  const sourceLines = new Set(source.split(/[\r\n]/).map((line) => line.trim()));
  const isSourceLine = (line: string): boolean => line.length >= SHORTEST_LINE && sourceLines.has(line);
  const censored = lines.map((line, i) => {
    if (isSourceLine(line.trim()) || isSourceLine(line.trim().replace(GUTTER, ""))) return HIDDEN_LINE;
    const first = runs[i].findIndex((run) => quoted.has(run));
    if (first < 0) return line;
    // All between the first match and the last goes too, since a quotation may be abridged.
    const last = tokens[i][runs[i].findLastIndex((run) => quoted.has(run)) + SHORTEST_PART - 1];
    return line.slice(0, tokens[i][first].index) + HIDDEN_PART + line.slice(last.index + last[0].length);
  });
  return censored.join("\n").replace(FOLDERS, "");
}

/** Unlike a sentence or a board that the program means to print. */
function looksLikeCode(run: string): boolean {
  return /\p{L}/u.test(run) && /[(){}=*+]/.test(run);
}

/** Those of `sought` that `source` holds. Its own runs are not kept, as it may be a thousand times the output's size. */
function runsIn(source: string, sought: Set<string>): Set<string> {
  const found = new Set<string>();
  if (sought.size === 0) return found;
  const vocabulary = new Set([...sought].flatMap((run) => run.split(" ")));
  const recent: string[] = [];
  for (const token of source.matchAll(TOKEN)) {
    if (vocabulary.has(spell(token))) recent.push(spell(token));
    else recent.length = 0;
    if (recent.length < SHORTEST_PART) continue;
    const run = recent.join(" ");
    if (sought.has(run)) found.add(run);
    recent.shift();
  }
  return found;
}

function spell([token]: RegExpMatchArray): string {
  return SPELLINGS.get(token) ?? token;
}
