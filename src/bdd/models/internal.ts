/** Not public: what the app needs to show one function of any model file. */
export { namesOf } from "./choice.js";
export { CircuitDiagrams } from "./circuits/diagrams.js";
export { cutLatches } from "./circuits/transform.js";
export { isAiger, isDddmp } from "./file-kinds.js";
export { importedPaths } from "./uvl/read.js";
