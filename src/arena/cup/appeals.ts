/** What the instructor has decided about entrants since the draw, and what the results say of it. */

export const APPEAL_ACTIONS = ["withdraw", "reinstate", "replay"] as const;

export interface Appeal {
  action: (typeof APPEAL_ACTIONS)[number];
  name: string;
}

/** `appeals` are oldest first. */
export function withdrawnNames(appeals: readonly Appeal[] = []): Set<string> {
  const withdrawn = new Set<string>();
  for (const { action, name } of appeals) {
    if (action === "withdraw") withdrawn.add(name);
    if (action === "reinstate") withdrawn.delete(name);
  }
  return withdrawn;
}

export function appealNotes(appeals: readonly Appeal[] = []): string[] {
  const withdrawn = withdrawnNames(appeals);
  const namesOf = (wanted: Appeal["action"]): string[] =>
    appeals.filter(({ action }) => action === wanted).map(({ name }) => name);
  const lists: [string, string[]][] = [
    ["Withdrawn and ranked last, with their games counting for nobody", [...withdrawn]],
    ["Reinstated after a withdrawal", namesOf("reinstate").filter((name) => !withdrawn.has(name))],
    ["Replayed on appeal, with the games that depended on theirs", namesOf("replay")],
  ];
  return lists
    .filter(([, names]) => names.length > 0)
    .map(([title, names]) => `${title}: ${[...new Set(names)].sort().join(", ")}.`);
}

/** As in "replayed, withdrawn". Empty for an entrant with no appeal. */
export function describeAppealsOf(entrant: string, appeals: readonly Appeal[]): string {
  const words = { withdraw: "withdrawn", reinstate: "reinstated", replay: "replayed" };
  return appeals
    .filter(({ name }) => name === entrant)
    .map(({ action }) => words[action])
    .join(", ");
}
