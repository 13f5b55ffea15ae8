/** The constants that the command's declaration needs without loading the library. */
export { MAX_SIZE } from "./cell.js";
