import type { Answer } from "./protocol.js";

export interface Disagreement {
  /** The smallest size at which the two differ. */
  n: number;
  /** The answers as text, cut short if long. */
  answers: { name: string; answer: string }[];
}

interface Answers {
  name: string;
  /** In order of size. */
  results: readonly { n: number; inputHash: number; answer: Answer | null }[];
}

const RELATIVE_TOLERANCE = 1e-9;

function agree(a: Answer, b: Answer): boolean {
  if (a.number === undefined || b.number === undefined || !Number.isFinite(a.number - b.number))
    return a.hash === b.hash;
  if (Number.isSafeInteger(a.number) && Number.isSafeInteger(b.number)) return a.number === b.number;
  return Math.abs(a.number - b.number) <= RELATIVE_TOLERANCE * Math.max(Math.abs(a.number), Math.abs(b.number));
}

/** Compares each candidate's answers with those of the first candidate that has an answer at that size. */
export function compareAnswers(candidates: readonly Answers[]): {
  disagreements: Disagreement[];
  warnings: string[];
} {
  const firsts = new Map<number, { name: string; inputHash: number; answer: Answer }>();
  const disagreements: Disagreement[] = [];
  const warnings = new Set<string>();
  for (const { name, results } of candidates) {
    let found: Disagreement | undefined;
    if (candidates.length > 1 && results.length > 0 && results.every((result) => !result.answer)) {
      warnings.add(`${name} returns nothing, so it was not compared, and its work may have been optimised away`);
    }
    for (const { n, inputHash, answer } of results) {
      if (!answer) continue;
      const first = firsts.get(n);
      if (!first) firsts.set(n, { name, inputHash, answer });
      else if (first.inputHash !== inputHash) {
        warnings.add(
          "input(n) differs between candidates, so some answers were not compared; use Math.random, which is seeded",
        );
      } else if (first.answer.opaque || answer.opaque) {
        warnings.add("answers that hold functions or private fields were not compared");
      } else if (!agree(first.answer, answer)) {
        found ??= {
          n,
          answers: [
            { name: first.name, answer: first.answer.text },
            { name, answer: answer.text },
          ],
        };
      }
    }
    if (found) disagreements.push(found);
  }
  return { disagreements, warnings: [...warnings] };
}
