/** Not public: the engine, for the rest of Abax. Importing it loads the kernels and the network's weights. */
export { EnginePlayer, instantMove, SHORTEST_FINAL_SEARCH_SECONDS } from "../entrant.js";
export { perft } from "../perft.js";
export { Deadline } from "./clock.js";
export { Engine } from "./engine.js";
