/** Trains the networks that Abax ships. The same checkout always writes the same files. */
import { execFileSync } from "node:child_process";

const NETWORKS = [
  { preset: "mancala2003", stones: 8, effort: 4 },
  { preset: "kalah", stones: 6, effort: 1.5 },
  { preset: "kalah-empty-capture", stones: 6, effort: 1.5 },
  { preset: "avalanche", stones: 6, effort: 0.4 },
];

for (const { preset, stones, effort } of NETWORKS) {
  const flags = ["--rules", preset, "--stones", String(stones), "--effort", String(effort)];
  const out = `src/mancala/weights/shipped/${preset}.json`;
  execFileSync(process.execPath, ["dist/cli/main.js", "mancala", "train", ...flags, "--out", out], {
    stdio: "inherit",
  });
}
