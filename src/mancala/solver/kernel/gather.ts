/** Loads 16 scattered bytes into a vector. A lane's number must be a constant, so the loads are written out. */

export class Gather {
  /** The offsets from `base` are a list of words. */
  @inline static bytes(base: usize, offsets: usize): v128 {
    let bytes = i8x16.splat(0);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets, 0), bytes, 0);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets, 4), bytes, 1);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets, 8), bytes, 2);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets, 12), bytes, 3);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets, 16), bytes, 4);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets, 20), bytes, 5);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets, 24), bytes, 6);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets, 28), bytes, 7);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets, 32), bytes, 8);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets, 36), bytes, 9);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets, 40), bytes, 10);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets, 44), bytes, 11);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets, 48), bytes, 12);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets, 52), bytes, 13);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets, 56), bytes, 14);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets, 60), bytes, 15);
    return bytes;
  }

  /** A second list of words says which of the offsets to take. */
  @inline static indirect(base: usize, offsets: usize, indexes: usize): v128 {
    let bytes = i8x16.splat(0);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets + (load<u32>(indexes, 0) << 2)), bytes, 0);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets + (load<u32>(indexes, 4) << 2)), bytes, 1);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets + (load<u32>(indexes, 8) << 2)), bytes, 2);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets + (load<u32>(indexes, 12) << 2)), bytes, 3);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets + (load<u32>(indexes, 16) << 2)), bytes, 4);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets + (load<u32>(indexes, 20) << 2)), bytes, 5);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets + (load<u32>(indexes, 24) << 2)), bytes, 6);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets + (load<u32>(indexes, 28) << 2)), bytes, 7);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets + (load<u32>(indexes, 32) << 2)), bytes, 8);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets + (load<u32>(indexes, 36) << 2)), bytes, 9);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets + (load<u32>(indexes, 40) << 2)), bytes, 10);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets + (load<u32>(indexes, 44) << 2)), bytes, 11);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets + (load<u32>(indexes, 48) << 2)), bytes, 12);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets + (load<u32>(indexes, 52) << 2)), bytes, 13);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets + (load<u32>(indexes, 56) << 2)), bytes, 14);
    bytes = v128.load_lane<u8>(base + load<u32>(offsets + (load<u32>(indexes, 60) << 2)), bytes, 15);
    return bytes;
  }
}
