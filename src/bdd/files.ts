export { compileCnf } from "./models/cnf/compile.js";
export { type CnfCounts, countCnf } from "./models/cnf/count.js";
export { type Cnf, parseDimacs } from "./models/cnf/dimacs.js";
export { loadBuddy, saveBuddy } from "./formats/buddy.js";
export { loadDddmp, saveDddmp } from "./formats/dddmp.js";
export { toDot } from "./formats/dot.js";
