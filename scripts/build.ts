import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { extname } from "node:path";
import { buildBundles } from "./bundles.js";
import { buildKernels } from "./kernels.js";
import { buildWeb } from "./web.js";

await buildKernels();
rmSync("dist", { recursive: true, force: true });
const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
// Types are checked by `npm run typecheck`; skipping that here halves the wait for a first run.
execFileSync(process.execPath, [tsc, "--project", "tsconfig.build.json", "--noCheck"], { stdio: "inherit" });
cpSync("src", "dist", { recursive: true, filter: (path) => /^$|\.ss$/.test(extname(path)) });
await buildBundles();
await buildWeb();
chmodSync("dist/cli/main.js", 0o755);
