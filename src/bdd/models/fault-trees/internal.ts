/** Not public: what the app needs to list a model's gates. */
export { Definitions } from "./definitions.js";
export { readGates } from "./open-psa.js";
export { readElements } from "./xml.js";
