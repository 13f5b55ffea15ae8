/** What the kernel asks of the TypeScript side, which owns the roots. */

/** Calls `mark` on every root, and returns how many there are. */
export declare function markRoots(): u32;

/** Replaces every root by its `forward`. */
export declare function forwardRoots(): void;

/** Throws through the kernel. The tables must be valid when it is called; the stack is simply dropped. */
export declare function outOfMemory(): void;

/** Called every few thousand steps. It may throw, like `outOfMemory`. */
export declare function poll(): void;

/** Called after each collection that interrupts an operation. It may throw, like `outOfMemory`. */
export declare function collected(liveNodes: u32): void;
