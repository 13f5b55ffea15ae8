import fc from "fast-check";

fc.configureGlobal({ seed: Number(process.env.ABAX_TEST_SEED ?? 2003) });
