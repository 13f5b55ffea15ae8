/** What the kernel asks of the TypeScript side. */

/** Called about every million steps. It may throw through the kernel, whose memory is then simply dropped. */
export declare function poll(): void;
