/** A binary heap. `pop` gives the item with the least key. */
export class PriorityQueue<T> {
  readonly #items: T[] = [];

  constructor(private readonly keyOf: (item: T) => number) {}

  push(item: T): void {
    const items = this.#items;
    let place = items.length;
    while (place > 0) {
      const parent = (place - 1) >> 1;
      if (this.keyOf(items[parent]) <= this.keyOf(item)) break;
      items[place] = items[parent];
      place = parent;
    }
    items[place] = item;
  }

  pop(): T | undefined {
    const items = this.#items;
    const least = items[0];
    const last = items.pop();
    if (last === undefined || items.length === 0) return last;
    let place = 0;
    for (let child = 1; child < items.length; child = 2 * place + 1) {
      if (child + 1 < items.length && this.keyOf(items[child + 1]) < this.keyOf(items[child])) child++;
      if (this.keyOf(last) <= this.keyOf(items[child])) break;
      items[place] = items[child];
      place = child;
    }
    items[place] = last;
    return least;
  }
}
