/** Not public: what the command and the app need beyond the entry points. */
export { parseExpression } from "./builders/expression.js";
export { formatDecimal } from "./models/cnf/fraction.js";
export { OptionRangeError } from "./errors.js";
export { compressionOf, parseClauses, textOf } from "./models/file-kinds.js";
