/** What the kernel asks of the TypeScript side. Both may throw through the kernel, whose memory is then simply dropped. */

export declare function outOfMemory(): void;

/** Called every few thousand nodes. */
export declare function poll(): void;
