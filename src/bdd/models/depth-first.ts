/** A depth-first walk without recursion, so that a chain of gates may have any length. */
export class DepthFirstWalk<T> {
  readonly #states = new Map<T, "on path" | "finished">();

  /** `cycleError` gets a cycle's items: each is a child of the one before, and the first is a child of the last. */
  constructor(
    private readonly childrenOf: (item: T) => readonly T[],
    private readonly cycleError: (cycle: T[]) => Error = () => new Error("the graph has a cycle"),
  ) {}

  /** All that the roots lead to, each after its children. What an earlier call gave is left out. */
  childrenFirst(roots: Iterable<T>): T[] {
    const finished: T[] = [];
    const path: { item: T; children: readonly T[]; nextChild: number }[] = [];
    const enter = (item: T): void => {
      const state = this.#states.get(item);
      if (state === "finished") return;
      if (state === "on path") {
        const items = path.map((step) => step.item);
        throw this.cycleError(items.slice(items.indexOf(item)));
      }
      this.#states.set(item, "on path");
      path.push({ item, children: this.childrenOf(item), nextChild: 0 });
    };
    for (const root of roots) {
      enter(root);
      while (path.length > 0) {
        const step = path[path.length - 1];
        if (step.nextChild < step.children.length) {
          enter(step.children[step.nextChild++]);
        } else {
          this.#states.set(step.item, "finished");
          finished.push(step.item);
          path.pop();
        }
      }
    }
    return finished;
  }
}
