/** Chooses the order in which an image computation conjoins the parts of a transition relation. */

/**
 * Takes, for each part, the variables that it reads and that are to be quantified. Returns the parts' indexes. The
 * variable with the fewest readers goes first, with all of them, so that it can be quantified soon.
 */
export function scheduleParts(supports: readonly (readonly number[])[]): number[] {
  const readers = new Map<number, number[]>();
  supports.forEach((support, part) => {
    for (const variable of support) {
      if (!readers.has(variable)) readers.set(variable, []);
      readers.get(variable)?.push(part);
    }
  });
  const fewestFirst = [...readers.values()].sort((a, b) => a.length - b.length);
  return [...new Set([...fewestFirst.flat(), ...supports.keys()])];
}
