import { expose } from "comlink";
import { Engine } from "../../src/mancala/engine/engine.js";
import type { SearchOptions, SearchResult } from "../../src/mancala/engine/search.js";
import type { Position } from "../../src/mancala/position.js";
import { type Rules, sameRules } from "../../src/mancala/rules.js";

let engine: Engine | undefined;

const api = {
  search(rules: Rules, position: Position, options: SearchOptions): SearchResult {
    if (!engine || !sameRules(engine.rules, rules)) engine = new Engine({ rules, warmUp: false });
    // What a hint has put in the table would make a weak level strong.
    if (options.depth !== undefined) engine.reset();
    return engine.search(position, options);
  },
};

export type EngineApi = typeof api;
expose(api);
