/** The search for an entrant. */

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz", "ae", "oe", "ss"];
const collator = new Intl.Collator("en", { sensitivity: "base" });

/**
 * The names that fit `text` best: the very name, or else those that have it as whole words, or else those that have it
 * anywhere. So "stu1" finds "stu10" only if there is no "stu1". Case and accents do not count.
 */
export function findNames(names: Iterable<string>, text: string): Set<string> {
  const wanted = plain(text.trim());
  const tests: ((name: string) => boolean)[] = [
    (name) => name === wanted,
    (name) => name.includes(wanted) && spacedWords(name).includes(spacedWords(wanted)),
    (name) => name.includes(wanted),
  ];
  const all = [...new Set(names)];
  if (wanted === "") return new Set(all);
  const plainNames = all.map(plain);
  const best = tests.find((fits) => plainNames.some(fits));
  return new Set(all.filter((_, i) => best?.(plainNames[i])));
}

/** Unicode does not split letters such as ø and ł into a letter and a mark, but the collator knows them. */
function plain(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/\P{ASCII}/gu, (letter) => LETTERS.find((base) => collator.compare(base, letter) === 0) ?? letter);
}

function spacedWords(text: string): string {
  return ` ${text} `.replace(/[^\p{L}\p{N}]+/gu, " ");
}
