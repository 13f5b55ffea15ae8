/**
 * The peer: the kernel's own search source run as JavaScript, with the modules that touch vectors or raw memory
 * replaced by those in plain/. So both sides run the very same search, and it cannot drift.
 */
import { build } from "esbuild";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { KernelExports, KernelLoader } from "../../src/mancala/engine/kernel.js";

const ENTRY = `
  import { Cells, clearCells } from "./cells";
  import { MAX_PLY } from "./constants";
  import { LINES } from "./layout";
  import { bowls, laps, offsetOf, Position } from "./position";
  import { clearTable } from "./table";
  export * from "./search";
  export { setRules } from "./settings";
  export { setStalling } from "./stalling";

  let lapSlots = Array(16).fill(0);
  const nothing = () => {};
  export { nothing as ageTable, nothing as buildTables, nothing as setLead, nothing as setTableBuckets };
  export const moveStride = () => 8;
  export const extendLap = (move, slot) => (laps[move * 17 + lapSlots[move]++] = slot);
  export const setCount = (ply, slot, count) => (bowls[offsetOf(ply) + slot] = count);
  export const promise = (move) => (Position.weighMoves(0), Position.promise(0, move));
  export const lineMove = (index) => Cells.byte(LINES, MAX_PLY + index);
  export const forget = () => (clearCells(), clearTable());
`;

const BUILT_INS = "const inline = () => {}, { abs, max, min } = Math, ctz = (x) => 31 - Math.clz32(x & -x);";

export async function plainKernel(): Promise<KernelLoader> {
  const { outputFiles } = await build({
    stdin: { contents: ENTRY, resolveDir: "src/mancala/kernel" },
    bundle: true,
    write: false,
    format: "esm",
    target: "node20",
    minifySyntax: true,
    define: { WIDE: "0" },
    banner: { js: BUILT_INS },
    tsconfigRaw: { compilerOptions: { experimentalDecorators: true } },
    plugins: [
      {
        name: "plain",
        setup: (bundler) =>
          bundler.onResolve({ filter: /^\.\/[\w-]+$/ }, ({ path }) => {
            const plain = resolve("bench/engine/plain", `${path}.ts`);
            return existsSync(plain) ? { path: plain } : undefined;
          }),
      },
    ],
  });
  // Bundling turns constants into variables, which would keep V8 from optimising the arrays' uses.
  const source = outputFiles[0].text.replace(/^var (?=.*(Array|class|\{$))/gm, "const ");
  const exports = (await import(`data:text/javascript,${encodeURIComponent(source)}`)) as KernelExports;
  return () => exports;
}
