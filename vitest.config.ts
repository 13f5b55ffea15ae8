import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

/** These go through a whole path as a user does: a class's cup, other games, the manual's commands, the app in a browser, a queue, the reports. The last two play many whole tournaments and games. */
const END_TO_END = [
  "test/{class,tournament,trained-weights,engine-use,games-cup,game-faults,other-games,manual-commands,app-*,queue,queue-*}.test.ts",
  "test/{release-json,release-results,league,grades,another-game,tournament-folder,tournament-appeals}.test.ts",
  "src/cli/{demo,report/commands,match/commands,entrant/commands,maxsum/commands}.test.ts",
  "src/{arena/tournament/plan,games/built-in-games}.test.ts",
];

export default defineConfig({
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: "main",
          include: ["src/**/*.test.ts", "web/**/*.test.ts", "test/*.test.ts"],
          exclude: END_TO_END,
        },
      },
      { extends: true, test: { name: "end-to-end", include: END_TO_END } },
    ],
    // Loading the source afresh for each file would take a sixth of the time. So a test must undo what it changes.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    setupFiles: ["test/support/seed.ts"],
    // Vitest keeps a core for itself, which on two cores leaves one worker.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    // Each Node that a test starts would parse these certificates, which can double its start-up. No test leaves the machine.
    env: { NODE_EXTRA_CA_CERTS: "" },
    // A guard against hangs only: no test asserts a speed.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
