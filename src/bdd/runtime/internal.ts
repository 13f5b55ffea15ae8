/** Not public: the form of a diagram, for pages that draw one without loading the kernel. */
export { type Nodes, TERMINALS, topDown } from "./diagram.js";
