/** Cuts a bracket that is too tall or too wide to read into sheets. */
import type { Round } from "../../../src/arena/publish/internal.js";
import { capitalised } from "../tournament.js";

/** These fit side by side on a projector of 1,024 pixels. */
const MAX_ROUNDS = 4;
/** As many as a single elimination of that many rounds starts with. */
const MAX_PAIRINGS_PER_COLUMN = 2 ** (MAX_ROUNDS - 1);

export interface Sheet {
  title: string;
  rounds: Round[];
}

/** The first sheet has the last rounds. Every round's size is a power of two, and none is larger than the one before. */
export function sheetsOf(rounds: Round[]): Sheet[] {
  const sheets: Sheet[] = [];
  for (let left = rounds; left.length > 0;) {
    const tier = left.slice(-MAX_ROUNDS);
    const parts = Math.ceil(tier[0].pairings.length / MAX_PAIRINGS_PER_COLUMN);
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
