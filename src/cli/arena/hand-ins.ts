/** What every command that reads hand-ins says about them. */
import type { SkippedFile } from "../../arena/internal.js";
import { escapeControlCharacters } from "../../common/control-characters.js";
import { plural } from "../../common/format.js";

/** The listener for `onHandIns`. */
export function reportHandIns(handIns: string): (names: string[], skipped: SkippedFile[]) => void {
  return (names, skipped) => {
    console.error(`Found ${plural(names.length, "entrant")} in ${handIns}.`);
    reportSkipped(skipped);
  };
}

/** Empty unless the page has pseudonyms. */
export function pseudonymsNote(rows: readonly { pseudonym?: string }[], resultsFile: string): string {
  const hidden = rows.filter(({ pseudonym }) => pseudonym).length;
  if (hidden === 0) return "";
  return (
    `The page has pseudonyms for ${plural(hidden, "name")} that may identify students; --show-names shows them. ` +
    `The key is in ${resultsFile}, so keep that private.`
  );
}

/** The hand-ins that were left out come last, where they are seen. */
export function reportSkipped(skipped: readonly SkippedFile[]): void {
  const inOrder = [...skipped.filter(({ leftOut }) => !leftOut), ...skipped.filter(({ leftOut }) => leftOut)];
  for (const { path, reason, leftOut } of inOrder) {
    console.error(escapeControlCharacters(`${leftOut ? "left out" : "skipped"} ${path}: ${reason}`));
  }
}
