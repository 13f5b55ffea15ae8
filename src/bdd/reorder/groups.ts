/** Groups of variables that stay together, and in their order, when the manager sifts. */
export class Groups {
  /** Each lists its variables' numbers. */
  readonly all: (readonly number[])[] = [];
  readonly #grouped = new Set<number>();

  has(variable: number): boolean {
    return this.#grouped.has(variable);
  }

  add(variables: readonly number[]): void {
    if (variables.length > 0) this.all.push(variables);
    for (const variable of variables) this.#grouped.add(variable);
  }

  clear(): void {
    this.all.length = 0;
    this.#grouped.clear();
  }
}

/** Whether distinct levels have no other between them. */
export function areNeighbours(levels: readonly number[]): boolean {
  const sorted = levels.toSorted((a, b) => a - b);
  return sorted.every((level, i) => level === sorted[0] + i);
}
