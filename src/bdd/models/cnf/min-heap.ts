/** A binary heap of the numbers below `capacity`, whose keys can change. Of equal keys, the smaller number is first. */
export class MinHeap {
  readonly #items: number[] = [];
  readonly #keys: Float64Array;
  /** Each number's index in `#items`, or −1. */
  readonly #places: Int32Array;

  constructor(capacity: number) {
    this.#keys = new Float64Array(capacity);
    this.#places = new Int32Array(capacity).fill(-1);
  }

  get first(): number | undefined {
    return this.#items[0];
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
    this.#settle(item, this.has(item) ? this.#places[item] : this.#items.push(item) - 1);
  }

  pop(): number | undefined {
    const first = this.first;
    if (first === undefined) return undefined;
    const last = this.#items.pop() as number;
    this.#places[first] = -1;
    if (last !== first) this.#settle(last, 0);
    return first;
  }

  /** Moves the item up or down from this place, to where it belongs. */
  #settle(item: number, from: number): void {
    const items = this.#items;
    let place = from;
    while (place > 0 && this.#precedes(item, items[(place - 1) >> 1])) {
      const parent = (place - 1) >> 1;
      this.#put(items[parent], place);
      place = parent;
    }
    for (let child = 2 * place + 1; child < items.length; child = 2 * place + 1) {
      if (child + 1 < items.length && this.#precedes(items[child + 1], items[child])) child++;
      if (!this.#precedes(items[child], item)) break;
      this.#put(items[child], place);
      place = child;
    }
    this.#put(item, place);
  }

  #precedes(a: number, b: number): boolean {
    return this.#keys[a] < this.#keys[b] || (this.#keys[a] === this.#keys[b] && a < b);
  }

  #put(item: number, place: number): void {
    this.#items[place] = item;
    this.#places[item] = place;
  }
}
