/** Cuts a bracket that is too tall to read into sheets. */
import type { Round } from "../../../src/arena/tournament/format/brackets.js";
import { capitalised } from "../tournament.js";

/** That makes four rounds of a single elimination, which fit side by side on a desktop. */
const MOST_PAIRINGS_A_COLUMN = 8;

export interface Sheet {
  title: string;
  rounds: Round[];
}

/** The first sheet has the last rounds. Every round's size is a power of two, and none is larger than the one before. */
export function sheetsOf(rounds: Round[]): Sheet[] {
  const sheets: Sheet[] = [];
  for (let left = rounds; left.length > 0;) {
    const smallest = left[left.length - 1].pairings.length;
    const tier = left.filter(({ pairings }) => pairings.length <= smallest * MOST_PAIRINGS_A_COLUMN);
    const parts = Math.ceil(tier[0].pairings.length / MOST_PAIRINGS_A_COLUMN);
    left = left.slice(0, -tier.length);
    for (let part = 0; part < parts; part++) {
      const cut = tier.map(({ name, pairings }) => {
        const size = pairings.length / parts;
        return { name, pairings: pairings.slice(part * size, (part + 1) * size) };
      });
      const span = capitalised([...new Set([tier[0].name, tier[tier.length - 1].name])].join(" to "));
      sheets.push({ title: parts > 1 ? `${span}, part ${part + 1} of ${parts}` : span, rounds: cut });
    }
  }
  return sheets;
}
