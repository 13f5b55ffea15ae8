export { InputError } from "../../common/errors.js";
export { choose } from "./choose.js";
export { cube } from "./cube.js";
export type { Counted } from "./helpers.js";
export { queens } from "./queens.js";
export { type Endings, tictactoe, type Wins } from "./tictactoe.js";
export { parseBoard, type Square, type Warmup, warmup } from "./warmup.js";
