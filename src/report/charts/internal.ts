/** Not public. The charts, for the app. It runs in a browser. */
export { type ChartStyle, renderChart } from "./chart.js";
export { sumsChart } from "./sums-chart.js";
