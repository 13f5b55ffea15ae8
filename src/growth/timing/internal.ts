/** Not public. The timing harness, for the other libraries and the app. It runs in a browser. */
export { median } from "./median.js";
export { Stopwatch } from "./stopwatch.js";
export { timeTrials } from "./trials.js";
