import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["src/**/*.test.ts", "test/*.test.ts"],
    setupFiles: ["test/support/seed.ts"],
    // A guard against hangs only: no test asserts a speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
