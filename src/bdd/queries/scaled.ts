/** A double with an exponent of its own, since a product over a thousand variables leaves a double's range. */
export interface Scaled {
  mantissa: number;
  /** In steps of 2^256, so that most sums need no shifting and none is inexact. */
  exponent: number;
}

const STEP = 2 ** 256;

export function scaled(mantissa: number, exponent = 0): Scaled {
  if (mantissa === 0) return { mantissa, exponent: -Infinity };
  for (; Math.abs(mantissa) >= STEP; exponent++) mantissa /= STEP;
  for (; Math.abs(mantissa) < 1; exponent--) mantissa *= STEP;
  return { mantissa, exponent };
}

export function times(a: Scaled, b: Scaled): Scaled {
  return scaled(a.mantissa * b.mantissa, a.exponent + b.exponent);
}

export function plus(a: Scaled, b: Scaled): Scaled {
  const [large, small] = a.exponent >= b.exponent ? [a, b] : [b, a];
  if (small.mantissa === 0) return large;
  return scaled(large.mantissa + small.mantissa / STEP ** (large.exponent - small.exponent), large.exponent);
}

export function ratio(a: Scaled, b: Scaled): number {
  return a.mantissa === 0 ? 0 : toNumber(scaled(a.mantissa / b.mantissa, a.exponent - b.exponent));
}

export function toNumber({ mantissa, exponent }: Scaled): number {
  return mantissa === 0 ? 0 : mantissa * STEP ** exponent;
}
