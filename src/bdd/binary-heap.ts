/** A binary heap, and a kind of it whose keys can change. */

/** `pop` gives an item that no other precedes. */
export class BinaryHeap<T> {
  protected readonly items: T[] = [];

  constructor(private readonly precedes: (a: T, b: T) => boolean) {}

  get first(): T | undefined {
    return this.items[0];
  }

  push(item: T): void {
    this.settle(item, this.items.push(item) - 1);
  }

  pop(): T | undefined {
    const first = this.first;
    const last = this.items.pop();
    if (this.items.length > 0) this.settle(last as T, 0);
    return first;
  }

  /** Moves the item up or down from this place, to where it belongs. */
  protected settle(item: T, from: number): void {
    const { items, precedes } = this;
    let place = from;
    while (place > 0 && precedes(item, items[(place - 1) >> 1])) {
      const parent = (place - 1) >> 1;
      this.put(items[parent], place);
      place = parent;
    }
    for (let child = 2 * place + 1; child < items.length; child = 2 * place + 1) {
      if (child + 1 < items.length && precedes(items[child + 1], items[child])) child++;
      if (!precedes(items[child], item)) break;
      this.put(items[child], place);
      place = child;
    }
    this.put(item, place);
  }

  protected put(item: T, place: number): void {
    this.items[place] = item;
  }
}

/** Holds numbers below `capacity`, with the least key first. Of equal keys, the smaller number is first. */
export class KeyedHeap extends BinaryHeap<number> {
  readonly #keys: Float64Array;
  /** Each number's index in `items`, or −1. */
  readonly #places: Int32Array;

  constructor(capacity: number) {
    const keys = new Float64Array(capacity);
    super((a, b) => keys[a] < keys[b] || (keys[a] === keys[b] && a < b));
    this.#keys = keys;
    this.#places = new Int32Array(capacity).fill(-1);
  }

  has(item: number): boolean {
    return this.#places[item] >= 0;
  }

  keyOf(item: number): number {
    return this.#keys[item];
  }

  /** Adds the item, or changes its key. */
  set(item: number, key: number): void {
    this.#keys[item] = key;
    if (this.has(item)) this.settle(item, this.#places[item]);
    else this.push(item);
  }

  override pop(): number | undefined {
    const first = super.pop();
    if (first !== undefined) this.#places[first] = -1;
    return first;
  }

  protected override put(item: number, place: number): void {
    this.items[place] = item;
    this.#places[item] = place;
  }
}
