import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["src/**/*.test.ts", "web/**/*.test.ts", "test/*.test.ts"],
    setupFiles: ["test/support/seed.ts"],
    // Vitest keeps a core for itself, which on two cores leaves one worker.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    // Each Node that a test starts would parse these certificates, which can double its start-up. No test leaves the machine.
    env: { NODE_EXTRA_CA_CERTS: "" },
    // A guard against hangs only: no test asserts a speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
