import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { extname } from "node:path";
import { buildKernels } from "./kernels.js";
import { buildWeb } from "./web.js";

await buildKernels();
rmSync("dist", { recursive: true, force: true });
const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
// Types are checked by `npm run typecheck`; skipping that here halves the wait for a first run.
execFileSync(process.execPath, [tsc, "--project", "tsconfig.build.json", "--noCheck"], { stdio: "inherit" });
cpSync("src", "dist", { recursive: true, filter: (path) => /^$|\.ss$/.test(extname(path)) });
// Node takes longer to find and load the library's thirty modules than to run them. InputError must stay one class.
await build({
  entryPoints: ["dist/bdd/index.js"],
  outfile: "dist/bdd/bundle.js",
  bundle: true,
  format: "esm",
  plugins: [
    {
      name: "shared-errors",
      setup: (bundler) =>
        bundler.onResolve({ filter: /common\/errors\.js$/ }, () => ({ path: "../common/errors.js", external: true })),
    },
  ],
});
await buildWeb();
chmodSync("dist/cli/main.js", 0o755);
