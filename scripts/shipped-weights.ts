/** Wraps each shipped weights file in a TypeScript module, since older browsers and bundlers cannot import JSON. */
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

const FOLDER = "src/mancala/weights/shipped";

export function buildShippedWeights(): void {
  for (const file of readdirSync(FOLDER).filter((name) => name.endsWith(".json"))) {
    const weights = readFileSync(join(FOLDER, file), "utf8");
    const module = `// Generated from ${file}. Do not edit.\nconst weights: unknown = ${weights};\nexport default weights;\n`;
    writeFileSync(join(FOLDER, `${basename(file, ".json")}.generated.ts`), module);
  }
}
