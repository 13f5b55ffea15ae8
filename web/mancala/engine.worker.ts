import { expose } from "comlink";
import { Engine } from "../../src/mancala/engine/internal.js";
import {
  type Position,
  type Rules,
  sameRules,
  type SearchOptions,
  type SearchResult,
} from "../../src/mancala/internal.js";

let engine: Engine | undefined;

const api = {
  search(rules: Rules, position: Position, options: SearchOptions): SearchResult {
    if (!engine || !sameRules(engine.rules, rules)) engine = new Engine({ rules, warmUp: false });
    // Clear the table, or a hint's deeper results would make a weak level play well.
    if (options.depth !== undefined) engine.reset();
    return engine.search(position, options);
  },
};

export type EngineApi = typeof api;
expose(api);
