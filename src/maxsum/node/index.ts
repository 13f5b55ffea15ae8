export { InputError } from "../../common/errors.js";
export { runSums, type RunSumsOptions, type SumsResult } from "./run.js";
export { studySums, type SumsStudy, type SumsStudyOptions } from "./study.js";
export { TooMuchWorkError } from "./workload.js";
