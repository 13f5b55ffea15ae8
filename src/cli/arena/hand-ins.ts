/** What every command that reads hand-ins says about them. */
import type { SkippedFile } from "../../arena/internal.js";
import { escapeControlCharacters } from "../../common/control-characters.js";
import { plural } from "../../common/format.js";

/** The listener for `onHandIns`. */
export function reportHandIns(handIns: string): (names: string[], skipped: SkippedFile[]) => void {
  return (names, skipped) => {
    console.error(`Found ${plural(names.length, "entrant")} in ${handIns}.`);
    for (const { path, reason } of skipped) console.error(escapeControlCharacters(`skipped ${path}: ${reason}`));
  };
}
