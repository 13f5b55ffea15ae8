import { type Diagram, TERMINALS } from "../runtime/diagram.js";

/** For each variable, whether some solution makes it true, and whether some solution makes it false. */
export interface PossibleValues {
  canBeTrue: boolean[];
  canBeFalse: boolean[];
}

/** Every edge that does not end in false is on some solution's path, so this needs no counts and takes linear time. */
export function possibleValues({ root, levels, lows, highs, solutionIndexAt }: Diagram): PossibleValues {
  const canBeTrue = solutionIndexAt.map(() => false);
  const canBeFalse = [...canBeTrue];
  /** The deepest level that an edge from each level reaches. */
  const reach = new Uint32Array(solutionIndexAt.length);
  const follow = (level: number, child: number, possible: boolean[]): void => {
    if (child === 0) return;
    possible[solutionIndexAt[level]] = true;
    reach[level] = Math.max(reach[level], levels[child]);
  };
  for (let node = TERMINALS; node < levels.length; node++) {
    follow(levels[node], lows[node], canBeFalse);
    follow(levels[node], highs[node], canBeTrue);
  }
  let skippedUntil = root === 0 ? 0 : levels[root];
  solutionIndexAt.forEach((slot, level) => {
    if (level < skippedUntil) canBeTrue[slot] = canBeFalse[slot] = true;
    skippedUntil = Math.max(skippedUntil, reach[level]);
  });
  return { canBeTrue, canBeFalse };
}
