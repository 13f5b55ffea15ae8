/**
 * The last slot whose key is at most `key`, or 0 if there is none, in the page whose records begin at `start`.
 * A binary search would wait for six loads in turn and mispredict half its branches. This waits for two rounds
 * of seven independent loads, and has no branch to mispredict.
 */
export function floorSlot(chunk: Float64Array, start: number, width: number, key: number): number {
  const group = countAtMost(chunk, start, width << 3, key) << 3;
  return group | countAtMost(chunk, (start + Math.imul(group, width)) | 0, width, key);
}

/** How many of the seven keys after the one at `at` are at most `key`. `| 0` spares the checks for overflow. */
function countAtMost(chunk: Float64Array, at: number, stride: number, key: number): number {
  return (
    +(chunk[(at = (at + stride) | 0)] <= key) +
    +(chunk[(at = (at + stride) | 0)] <= key) +
    +(chunk[(at = (at + stride) | 0)] <= key) +
    +(chunk[(at = (at + stride) | 0)] <= key) +
    +(chunk[(at = (at + stride) | 0)] <= key) +
    +(chunk[(at = (at + stride) | 0)] <= key) +
    +(chunk[(at + stride) | 0] <= key)
  );
}
