import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

/** These start many processes or play many games, so `npm test` leaves them to `npm run test:end-to-end`. */
const END_TO_END = [
  // The app, in a browser.
  "test/{app-*,browser,serve}.test.ts",
  // Whole cups, leagues and queues.
  "test/{assignment,class,league,league-ladder,grades,grades-*,engine-use,trained-weights,queue,queue-*}.test.ts",
  "test/{pseudonyms,safe-defaults,tournament,tournament-folder,tournament-appeals,release-json,release-results}.test.ts",
  "src/arena/cup/plan.test.ts",
  // Games other than Mancala.
  "test/{games-cup,game-faults,game-starts,other-games,another-game,defined-game-entrants}.test.ts",
  "src/games/built-in-games.test.ts",
  // Entrants in other languages, in the sandbox, and against the clock.
  "src/arena/{languages/{build,fairness},languages/*/prepare,process/confinement,process/limits,referee/timing}.test.ts",
  // The manual's examples, and the slower commands.
  "test/{manual,manual-commands}.test.ts",
  "src/report/hand-in/archive.test.ts",
  "src/cli/{demo,{report,match,entrant,maxsum,growth}/commands,kgp/*,mancala/export}.test.ts",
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
    env: {
      NODE_EXTRA_CA_CERTS: "",
      // The modules that tests name must not become allowed for the person who runs them.
      XDG_CACHE_HOME: fileURLToPath(new URL("node_modules/.cache/tests", import.meta.url)),
    },
    // A guard against hangs only: no test asserts a speed.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
