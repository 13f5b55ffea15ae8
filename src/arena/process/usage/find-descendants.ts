/** Finding the processes that an entrant has started. */
import { environmentHas, listChildren, listProcesses, LISTS_CHILDREN, readStat } from "./procfs.js";

export interface KnownProcesses {
  root: number;
  members: ReadonlyMap<number, unknown>;
  admit(pid: number, parent: number): void;
}

export type DescendantFinder = (known: KnownProcesses) => void;

/** Call before spawning. `tag` is a text that the environments of the entrant's descendants hold. */
export function chooseDescendantFinder(tag: string, sandboxed: boolean): DescendantFinder {
  return sandboxed && LISTS_CHILDREN ? followChildren : searchMachine(tag);
}

/** The sandbox has its own init, which adopts its orphans, so nothing can leave the tree. */
function followChildren(known: KnownProcesses): void {
  // Children that are added to the map are visited by this loop too.
  for (const parent of known.members.keys()) {
    for (const child of listChildren(parent)) if (!known.members.has(child)) known.admit(child, parent);
  }
}

/** A process belongs by its parent or its session. One that has left both still has the tag. Its cost grows with the machine. */
function searchMachine(tag: string): DescendantFinder {
  let unrelated = new Set(listProcesses());
  return (known) => {
    const { root, members } = known;
    const examine = (pid: number): boolean => {
      if (members.has(pid)) return true;
      const stat = unrelated.has(pid) ? undefined : readStat(pid);
      if (!stat) return false;
      unrelated.add(pid);
      // Process numbers wrap round, so a parent may be listed after its child.
      if (!examine(stat.parent) && stat.session !== root && !environmentHas(pid, tag)) return false;
      known.admit(pid, stat.parent);
      return true;
    };
    const living = listProcesses().filter((pid) => !members.has(pid));
    for (const pid of living) examine(pid);
    unrelated = new Set(living.filter((pid) => !members.has(pid)));
  };
}
