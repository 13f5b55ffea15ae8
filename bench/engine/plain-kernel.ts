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
  import { MAX_LINE } from "./constants";
  import { LINES } from "./layout";
  import { bowls, laps, offsetOf, Position } from "./position";
  import { clearTable } from "./table";
  export { useNetwork } from "./evaluation";
  export { buildTables } from "./position";
  export * from "./progress";
  export * from "./search";
  export { setRules } from "./settings";
  export { setStalling } from "./stalling";

  const nothing = () => {};
  export { nothing as ageTable, nothing as setLead, nothing as setTableBuckets, nothing as setWeight };
  export const moveStride = () => 8;
  export const setLapEnd = (move, step, slot) => (laps[move * 17 + step] = slot);
  export const setCount = (ply, slot, count) => (bowls[offsetOf(ply) + slot] = count);
  export const tacticalScore = (ply, move) => (Position.scoreTactics(ply), Position.tacticalScore(ply, move));
  export const lineMove = (ply, index) => Cells.byte(LINES, ply * MAX_LINE + index);
  export const clearTables = () => (clearCells(), clearTable());
`;

const BUILT_INS = "const inline = () => {}, { abs, clz32: clz, max, min } = Math, ctz = (x) => 31 - clz(x & -x);";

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
