export { InputError } from "../common/errors.js";
export { createBoardReport, createBundle, createSumsReport, type ReportOptions } from "./create.js";
export { growthFiles } from "./data-files/growth.js";
export { sumsStudyFiles } from "./data-files/sums.js";
export type { Files } from "./files.js";
