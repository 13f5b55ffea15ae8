/** The operations' own stack: one frame a level at most, so depth is no limit. Its edges are roots. */
import { Edge } from "./nodes";

export const FRAME_BYTES: u32 = 32;
export const FRAME_EDGES: u32 = 6;

@unmanaged
export class Frame {
  f: Edge;
  g: Edge;
  h: Edge;
  /** The high cofactor of f, until the low result takes its place. */
  first: Edge;
  /** The high cofactor of g, until the high result takes its place. */
  second: Edge;
  /** The high cofactor of h. */
  third: Edge;
  level: u32;
  complement: u16;
  /** How many of its calls have returned. The first gives the low result. */
  results: u16;
}

export class Stack {
  static base: usize = 0;
  /** The address after the last frame. A collection may move the stack, so no `Frame` is kept across one. */
  static end: usize = 0;
  static frames: u32 = 0;

  @inline static bottom(): Frame {
    return changetype<Frame>(Stack.base);
  }

  @inline static top(): Frame {
    return changetype<Frame>(Stack.end - FRAME_BYTES);
  }

  @inline static push(f: Edge, g: Edge, h: Edge, first: Edge, second: Edge, third: Edge): Frame {
    const frame = changetype<Frame>(Stack.end);
    Stack.end += FRAME_BYTES;
    frame.f = f;
    frame.g = g;
    frame.h = h;
    frame.first = first;
    frame.second = second;
    frame.third = third;
    return frame;
  }

  @inline static pop(): void {
    Stack.end -= FRAME_BYTES;
  }
}
