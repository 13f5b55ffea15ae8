/** Arrays of integers with no bounds checks and no garbage collector. */

export function allocateZeros(bytes: i32): usize {
  const block = heap.alloc(bytes);
  memory.fill(block, 0, bytes);
  return block;
}

/** Of a fixed size, which it does not know. */
@unmanaged
export class Integers {
  static zeros(length: i32): Integers {
    return changetype<Integers>(allocateZeros(length << 2));
  }

  @inline @operator("[]") get(index: i32): i32 {
    return load<i32>(changetype<usize>(this) + (index << 2));
  }

  @inline @operator("[]=") set(index: i32, value: i32): void {
    store<i32>(changetype<usize>(this) + (index << 2), value);
  }
}

/** Grows as needed. All zeros is an empty list. */
@unmanaged
export class List {
  address: usize = 0;
  length: i32 = 0;
  capacity: i32 = 0;

  @inline @operator("[]") get(index: i32): i32 {
    return load<i32>(this.address + (index << 2));
  }

  @inline @operator("[]=") set(index: i32, value: i32): void {
    store<i32>(this.address + (index << 2), value);
  }

  @inline push(value: i32): void {
    if (this.length == this.capacity) this.grow();
    this[this.length++] = value;
  }

  grow(): void {
    this.capacity = max(4, this.capacity << 1);
    this.address = this.address ? heap.realloc(this.address, this.capacity << 2) : heap.alloc(this.capacity << 2);
  }
}
