/** `side.ts abax|sorted-btree WORKLOAD`: measures one JavaScript side, in a process of its own. */
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import type * as Library from "../../src/board/index.js";
import { cpuSeconds } from "../measure.js";
import { BtreeBoard } from "./btree-board.js";
import { type Measurement, OPERATIONS, SIZE } from "./workload.js";

type Operation = (id: number, x: number, y: number) => number;

/** Each side reads the player that it gets back, and the checksum covers what it read. */
function digest(player: { x: number; y: number } | null | undefined): number {
  return player ? player.x + 3 * player.y : 0;
}

async function abax(): Promise<Operation[]> {
  // The built library, as users get it.
  const { Board } = (await import(new URL("../../dist/board/index.js", import.meta.url).href)) as typeof Library;
  const board = new Board(SIZE);
  return [
    (id, x, y) => digest(board.insert(id, x, y)?.player),
    (id) => digest(board.find(id)?.player),
    (id, x, y) => digest(board.moveTo(id, x, y)?.player),
    (id) => board.remove(id),
  ];
}

function sortedBtree(): Operation[] {
  const board = new BtreeBoard(SIZE);
  return [
    (id, x, y) => digest(board.insert(id, x, y)),
    (id) => digest(board.find(id)),
    (id, x, y) => digest(board.moveTo(id, x, y)),
    (id) => board.remove(id),
  ];
}

async function liveBytes(): Promise<number> {
  gc?.();
  // Buffers are released after the collection, on another thread.
  await setTimeout(50);
  gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

function runAll(operation: Operation, rows: Float64Array): number {
  let checksum = 0;
  for (let i = 0; i < rows.length; i += 3) {
    checksum = (Math.imul(checksum, 31) + operation(rows[i], rows[i + 1], rows[i + 2])) | 0;
  }
  return checksum >>> 0;
}

const [side, file] = process.argv.slice(2);
const contents = readFileSync(file);
const work = new Float64Array(contents.buffer, contents.byteOffset, contents.length / 8);
const phaseLength = work.length / OPERATIONS.length;
const operations = side === "abax" ? await abax() : sortedBtree();
const result: Measurement = { seconds: [], checksums: [], bytes: 0 };
const baseline = await liveBytes();
for (const [phase, operation] of operations.entries()) {
  const start = cpuSeconds();
  result.checksums.push(runAll(operation, work.subarray(phase * phaseLength, (phase + 1) * phaseLength)));
  result.seconds.push(cpuSeconds() - start);
  result.bytes = Math.max(result.bytes, (await liveBytes()) - baseline);
}
console.log(JSON.stringify(result));
