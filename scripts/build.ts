import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { extname } from "node:path";
import { buildIfStale } from "./build-stamp.js";
import { buildBundles } from "./bundles.js";
import { buildKernels } from "./kernels.js";
import { buildShippedWeights } from "./shipped-weights.js";
import { buildWeb } from "./web.js";

function announce(message: string): void {
  process.stderr.write(message);
  if (process.env.npm_command !== "exec" || process.stderr.isTTY) return;
  try {
    // npx hides what the build prints, so the message goes straight to the terminal too.
    writeFileSync("/dev/tty", message, { flag: "r+" });
  } catch {
    // There is no terminal.
  }
}

async function build(): Promise<void> {
  announce("Building Abax...\n");
  await buildKernels();
  buildShippedWeights();
  rmSync("dist", { recursive: true, force: true });
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  // Types are checked by `npm run typecheck`; skipping that here halves the wait for a first run.
  execFileSync(process.execPath, [tsc, "--project", "tsconfig.build.json", "--noCheck"], { stdio: "inherit" });
  cpSync("src", "dist", { recursive: true, filter: (path) => /^$|\.ss$/.test(extname(path)) });
  await buildBundles();
  await buildWeb();
  chmodSync("dist/cli/main.js", 0o755);
}

await buildIfStale(".", build);
