/** Every kind of competition that a folder can hold. */
import type { Format } from "./competition/format.js";
import { CUP } from "./cup/format.js";
import { LEAGUE } from "./league/format.js";

export const FORMATS: readonly Format[] = [CUP, LEAGUE];
