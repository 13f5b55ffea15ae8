/** Not public. What the command needs besides index.ts. */
export type { Disagreement } from "./agreement.js";
export { describeFailure } from "./expectations.js";
export { describeLaws } from "./fit.js";
export { valueAt } from "./laws.js";
