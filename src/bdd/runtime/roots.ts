import { type Edge, TRUE } from "./edge.js";

/** What a handle points at. The kernel rewrites `edge` when nodes move, so the handle itself never changes. */
export interface Root {
  edge: Edge;
  /** The list it is in, or null once it is freed. */
  owner: Root[] | null;
  position: number;
  isZdd?: boolean;
}

/** The edges that handles keep alive, each owned by an open scope or by none. */
export class Roots {
  /** How many times the edges have been rewritten. */
  moves = 0;
  readonly #unscoped: Root[] = [];
  readonly #owners: Root[][] = [this.#unscoped];
  /** Cubes that are kept for reuse. They are roots, but no handle holds them. */
  readonly cubes: Edge[] = [];
  readonly #temporary: (Edge[] | Uint32Array)[] = [this.cubes];
  /** Frees the roots of handles that were never disposed of. It is a fallback, since finalizers never run inside a synchronous loop. */
  readonly #finalizers = new FinalizationRegistry<Root>(detach);

  add(handle: object, root: Root): void {
    this.#attach(handle, root, this.#owners[this.#owners.length - 1]);
  }

  free(root: Root): void {
    if (root.owner === this.#unscoped) this.#finalizers.unregister(root);
    detach(root);
  }

  openScope(): void {
    this.#owners.push([]);
  }

  closeScope(): void {
    for (const root of this.#owners.pop() ?? []) root.owner = null;
  }

  /** Hands a root of the innermost scope to the one around it. Leaves any other root alone. */
  moveToOuterScope(handle: object, root: Root): void {
    const innermost = this.#owners.length - 1;
    if (root.owner === this.#owners[innermost]) this.#attach(handle, root, this.#owners[innermost - 1]);
  }

  unscope(handle: object, root: Root): void {
    if (root.owner !== this.#unscoped) this.#attach(handle, root, this.#unscoped);
  }

  /** Makes every element of `edges` a root while `body` runs. */
  withRoots<T>(edges: Edge[] | Uint32Array, body: () => T): T {
    this.#temporary.push(edges);
    try {
      return body();
    } finally {
      this.#temporary.pop();
    }
  }

  /** Whether any ZDD but a terminal is live. */
  holdZddNodes(): boolean {
    return this.#owners.some((owner) => owner.some((root) => root.isZdd && root.edge > TRUE));
  }

  /** Returns the number visited. */
  visit(visitor: (edge: Edge) => void): number {
    for (const owner of this.#owners) for (const root of owner) visitor(root.edge);
    for (const edges of this.#temporary) for (let i = 0; i < edges.length; i++) visitor(edges[i]);
    return [...this.#owners, ...this.#temporary].reduce((sum, list) => sum + list.length, 0);
  }

  /** Goes in the same order as `visit`. */
  rewrite(replace: (edge: Edge) => Edge): void {
    this.moves++;
    for (const owner of this.#owners) for (const root of owner) root.edge = replace(root.edge);
    for (const edges of this.#temporary) for (let i = 0; i < edges.length; i++) edges[i] = replace(edges[i]);
  }

  #attach(handle: object, root: Root, owner: Root[]): void {
    detach(root);
    root.owner = owner;
    root.position = owner.push(root) - 1;
    if (owner === this.#unscoped) this.#finalizers.register(handle, root, root);
  }
}

function detach(root: Root): void {
  const { owner, position } = root;
  if (owner === null) return;
  const last = owner[owner.length - 1];
  owner[position] = last;
  last.position = position;
  owner.pop();
  root.owner = null;
}
