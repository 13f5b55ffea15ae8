/** Not public. The CSV, JSON and SVG files of a measurement, without loading the PDF library. */
export { growthFiles } from "./growth.js";
export { sumsStudyFiles } from "./sums.js";
