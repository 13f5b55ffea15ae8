import type { Edge } from "./wasm.js";

/** What a handle points at. The kernel rewrites `edge` when nodes move, so the handle itself never changes. */
export interface Root {
  edge: Edge;
  /** The list it is in, or null once it is freed. */
  owner: Root[] | null;
  position: number;
}

/** The edges that handles keep alive, each owned by an open scope or by none. */
export class Roots {
  readonly #unscoped: Root[] = [];
  readonly #owners: Root[][] = [this.#unscoped];
  /** Only a safety net: finalizers never run inside a synchronous loop. */
  readonly #forgotten = new FinalizationRegistry<Root>(detach);

  add(handle: object, root: Root): void {
    this.#attach(handle, root, this.#owners[this.#owners.length - 1]);
  }

  free(root: Root): void {
    if (root.owner === this.#unscoped) this.#forgotten.unregister(root);
    detach(root);
  }

  openScope(): void {
    this.#owners.push([]);
  }

  closeScope(): void {
    for (const root of this.#owners.pop() ?? []) root.owner = null;
  }

  /** Hands a root of the innermost scope to the one around it. Leaves any other root alone. */
  passOut(handle: object, root: Root): void {
    const innermost = this.#owners.length - 1;
    if (root.owner === this.#owners[innermost]) this.#attach(handle, root, this.#owners[innermost - 1]);
  }

  unscope(handle: object, root: Root): void {
    if (root.owner !== this.#unscoped) this.#attach(handle, root, this.#unscoped);
  }

  /** Returns the number visited. */
  forEach(visit: (root: Root) => void): number {
    for (const owner of this.#owners) owner.forEach(visit);
    return this.#owners.reduce((sum, owner) => sum + owner.length, 0);
  }

  #attach(handle: object, root: Root, owner: Root[]): void {
    detach(root);
    root.owner = owner;
    root.position = owner.push(root) - 1;
    if (owner === this.#unscoped) this.#forgotten.register(handle, root, root);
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
