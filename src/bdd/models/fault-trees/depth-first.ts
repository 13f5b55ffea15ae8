/**
 * Everything that the roots lead to, each after its children, without recursion. `onCycle` must throw. It gets an
 * item that leads back to itself, and the item that closes the circle.
 */
export function childrenFirst<T>(
  roots: readonly T[],
  childrenOf: (item: T) => readonly T[],
  onCycle?: (item: T, parent: T) => never,
): T[] {
  const finished = new Set<T>();
  const entered = new Set<T>();
  const path: { item: T; children: readonly T[]; next: number }[] = [];
  const enter = (item: T): void => {
    if (finished.has(item)) return;
    if (entered.has(item)) return onCycle?.(item, path[path.length - 1].item);
    entered.add(item);
    path.push({ item, children: childrenOf(item), next: 0 });
  };
  for (const root of roots) {
    enter(root);
    while (path.length > 0) {
      const last = path[path.length - 1];
      if (last.next < last.children.length) {
        enter(last.children[last.next++]);
      } else {
        finished.add(last.item);
        path.pop();
      }
    }
  }
  return [...finished];
}
