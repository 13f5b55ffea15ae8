/** Finding the processes that an entrant has started. */
import { environmentHas, listChildren, listProcesses, LISTS_CHILDREN, readStat } from "./procfs.js";

export interface Family {
  root: number;
  members: ReadonlyMap<number, unknown>;
  admit(pid: number, parent: number): void;
}

export type Census = (family: Family) => void;

/** Call before spawning. `tag` is a text that the environments of the entrant's descendants hold. */
export function chooseCensus(tag: string, sandboxed: boolean): Census {
  return sandboxed && LISTS_CHILDREN ? followChildren : searchMachine(tag);
}

/** The sandbox has its own init, which adopts its orphans, so nothing can leave the tree. */
function followChildren(family: Family): void {
  // The loop also visits those that it admits.
  for (const parent of family.members.keys()) {
    for (const child of listChildren(parent)) if (!family.members.has(child)) family.admit(child, parent);
  }
}

/** A process belongs by its parent or its session. One that has left both still has the tag. Its cost grows with the machine. */
function searchMachine(tag: string): Census {
  let strangers = new Set(listProcesses());
  return (family) => {
    const { root, members } = family;
    const examine = (pid: number): boolean => {
      if (members.has(pid)) return true;
      const stat = strangers.has(pid) ? undefined : readStat(pid);
      if (!stat) return false;
      strangers.add(pid);
      // Process numbers wrap round, so a parent may be listed after its child.
      if (!examine(stat.parent) && stat.session !== root && !environmentHas(pid, tag)) return false;
      family.admit(pid, stat.parent);
      return true;
    };
    const living = listProcesses().filter((pid) => !members.has(pid));
    for (const pid of living) examine(pid);
    strangers = new Set(living.filter((pid) => !members.has(pid)));
  };
}
