import { connect4 } from "../connect4/connect4.js";
import type { GameDefinition } from "../definition.js";
import { othello } from "../othello/othello.js";
import { oware } from "../oware/oware.js";

export const BUILT_IN_DEFINITIONS: readonly GameDefinition[] = [oware, connect4, othello];
