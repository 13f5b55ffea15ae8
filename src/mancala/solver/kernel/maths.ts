/** Rough, quick arithmetic for the networks. The standard library's needs tables in memory, which the layout has no room for. */

const ONE_IN_EXPONENT: f32 = 0x800000;
const EXPONENT_BIAS: f32 = 127;
const MAX_POWER: f32 = 60;

let seed: u32 = 1;

export class Maths {
  /** From 0 up to 1, in the same sequence for every job. */
  @inline static random(): f32 {
    seed = seed * 1664525 + 1013904223;
    return <f32>(seed >> 8) / <f32>(1 << 24);
  }

  /** Exact at whole numbers and linear between them, as a float's bits are. */
  @inline static exp2(power: f32): f32 {
    return reinterpret<f32>(<i32>((max(-MAX_POWER, min(MAX_POWER, power)) + EXPONENT_BIAS) * ONE_IN_EXPONENT));
  }

  @inline static log2(x: f32): f32 {
    return <f32>reinterpret<i32>(x) / ONE_IN_EXPONENT - EXPONENT_BIAS;
  }
}
