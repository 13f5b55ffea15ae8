export { compileCnf } from "./cnf/compile.js";
export { type CnfCounts, countCnf } from "./cnf/count.js";
export { type Cnf, parseDimacs } from "./cnf/dimacs.js";
export { loadBuddy, saveBuddy } from "./formats/buddy.js";
export { loadDddmp, saveDddmp } from "./formats/dddmp.js";
export { toDot } from "./formats/dot.js";
