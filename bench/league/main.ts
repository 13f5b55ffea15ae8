/** `npm run bench -- league`: how fair the league is, and how many games it takes. These are counts, not timings. */
import { formatTable } from "../../src/common/format.js";
import { knownDepthsTable } from "./known-depths.js";
import { costTable, coverageTable } from "./known-strengths.js";

console.log(`${formatTable(coverageTable(), "rrrrr")}\n`);
console.log(`${formatTable(costTable(), "rrrr")}\n`);
console.log(formatTable(knownDepthsTable(), "lrrr"));
