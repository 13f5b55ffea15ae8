/** Not public. The drawing of diagrams. charts/ and data-files/ have their own entry points, since each loads slowly. */
export { diagramSvg } from "./diagram.js";
