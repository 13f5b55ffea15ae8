/** Asked every few thousand moves: whether to abandon the search. */
export declare function shouldStop(): bool;
