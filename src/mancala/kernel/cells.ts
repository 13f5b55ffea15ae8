/** Memory access for the search, which is otherwise plain TypeScript so that the benchmark can run it as such. */
export class Cells {
  @inline static byte(base: i32, index: i32): i32 {
    return load<u8>(base + index);
  }

  @inline static setByte(base: i32, index: i32, value: i32): void {
    store<u8>(base + index, value);
  }

  @inline static int(base: i32, index: i32): i32 {
    return load<i32>(base + (index << 2));
  }

  @inline static setInt(base: i32, index: i32, value: i32): void {
    store<i32>(base + (index << 2), value);
  }
}
