/** `npm run bench -- league [TABLE]…`: how fair the league is, and how many games it takes. These are counts, not timings. */
import { formatTable } from "../../src/common/format.js";
import { gradeNoiseTable } from "./grade-noise.js";
import { knownDepthsTable } from "./known-depths.js";
import { costTable, coverageTable } from "./known-strengths.js";

const TABLES: Record<string, () => string> = {
  ranges: () => formatTable(coverageTable(), "rrrrr"),
  cost: () => formatTable(costTable(), "rrrr"),
  depths: () => formatTable(knownDepthsTable(), "lrrr"),
  grades: () => formatTable(gradeNoiseTable(), "lr"),
};

const chosen = process.argv.slice(2);
for (const [name, table] of Object.entries(TABLES)) {
  if (chosen.length === 0 || chosen.includes(name)) console.log(`${table()}\n`);
}
