/** Set by builds.json: whether this build takes the boards that are too big for one vector. */
declare const WIDE: i32;
