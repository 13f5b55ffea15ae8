import { expose } from "comlink";
import { type BaseEngine, loadEngine } from "../../src/mancala/engine/on-demand/internal.js";
import {
  type Position,
  type Rules,
  sameRules,
  type SearchOptions,
  type SearchResult,
} from "../../src/mancala/internal.js";

let latest: BaseEngine | undefined;

const api = {
  async search(rules: Rules, position: Position, options: SearchOptions): Promise<SearchResult> {
    const engine = latest && sameRules(latest.rules, rules) ? latest : await loadEngine(rules);
    latest = engine;
    // Clear the table, or a hint's deeper results would make a weak level play well.
    if (options.depth !== undefined) engine.reset();
    return engine.search(position, options);
  },
};

export type EngineApi = typeof api;
expose(api);
